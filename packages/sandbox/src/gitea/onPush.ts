import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { LOOPBACK } from '../process/ports';
import type { Teardown } from '../process/Teardown';
import type { GiteaClient } from './GiteaClient';

/** Calls the listener on each push to `main`. `git` must be allowed to add a webhook. */
export async function onPush(
  git: GiteaClient,
  repo: string,
  listener: () => void,
  teardown: Teardown,
): Promise<void> {
  const server = createServer((request, response) => {
    request.resume().on('end', () => response.end());
    listener();
  }).listen(0, LOOPBACK);
  await once(server, 'listening');
  teardown.add(() => server.close().closeAllConnections());

  const { port } = server.address() as AddressInfo;
  const hooks = `/repos/${repo}/hooks`;
  const { id } = await git.request<{ id: number }>('POST', hooks, {
    type: 'gitea',
    active: true,
    events: ['push'],
    branch_filter: 'main',
    config: { url: `http://${LOOPBACK}:${port}/`, content_type: 'json' },
  });
  // Gitea may be down by then, which must not stand in the way of stopping.
  teardown.add(() => git.request('DELETE', `${hooks}/${id}`).catch(() => {}));
}
