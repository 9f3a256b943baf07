// Started by Jest's global set-up, which hands over each borrower's connection.
import type { Socket } from 'node:net';
import { ClusterLender } from '../shared/ClusterLender';

const lender = new ClusterLender();
process.on('message', (_, borrower) => lender.serve(borrower as Socket));
// The servers and their folders go when this process does.
process.on('disconnect', () => process.exit());
