import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { inCheckout } from '../checkout';
import { LOOPBACK } from '../process/ports';
import type { Sandbox } from '../Sandbox';
import { Faults } from './Faults';

/** Where `npm start` leaves the address for `npm run fault`. */
export const FAULTS_ADDRESS_FILE = inCheckout('.sandbox/faults.url');

/** A PUT to `<url>/<id>` produces a fault, and a DELETE mends it. The answers are for people. */
export async function serveFaults(
  sandbox: Sandbox,
): Promise<{ url: string; stop(): void }> {
  const faults = new Faults(sandbox);
  // So that no web page can call it.
  const prefix = `/${randomBytes(16).toString('hex')}/`;

  async function answer(
    method: string | undefined,
    id: string,
  ): Promise<string> {
    const mending = method === 'DELETE';
    const { name, page } = await (mending
      ? faults.mend(id)
      : faults.produce(id));
    const state = mending
      ? 'is mended'
      : 'has the fault, which can take a minute to show';
    return `The cluster ${name} ${state}: ${sandbox.state.portalUrl}${page}`;
  }

  const server = createServer(({ method, url = '' }, response) => {
    if (!url.startsWith(prefix)) {
      response.writeHead(404).end();
      return;
    }
    answer(method, url.slice(prefix.length)).then(
      text => response.end(text),
      error => response.writeHead(409).end(error.message),
    );
  });
  await once(server.listen(0, LOOPBACK), 'listening');
  const { port } = server.address() as AddressInfo;
  return {
    url: `http://${LOOPBACK}:${port}${prefix.slice(0, -1)}`,
    stop: () => server.close().closeAllConnections(),
  };
}
