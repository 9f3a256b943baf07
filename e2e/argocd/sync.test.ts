import { SYNC_CONTRACT } from '@cluster-registration/sandbox';
import { test } from './fixtures';

// The sandbox's startSandbox.test.ts holds the sync simulator to the same.
for (const { title, run } of SYNC_CONTRACT) {
  test(`Argo CD ${title}`, ({ sandbox }) => run(sandbox));
}
