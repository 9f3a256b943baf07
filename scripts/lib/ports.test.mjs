import { expect, it } from '@jest/globals';
import { once } from 'node:events';
import { createServer } from 'node:net';
import { choosePorts } from './ports.mjs';

it('names a taken port and its variable, and accepts it once it is free', async () => {
  const servers = [0, 1, 2].map(() => createServer().listen(0, '127.0.0.1'));
  await Promise.all(servers.map(server => once(server, 'listening')));
  const [PORTAL_PORT, GITEA_PORT, KUBE_API_PORT] = servers.map(server =>
    String(server.address().port),
  );
  const environment = { PORTAL_PORT, GITEA_PORT, KUBE_API_PORT };

  const refusal = await choosePorts(environment).catch(error => error);
  await Promise.all(servers.map(server => once(server.close(), 'close')));

  expect(refusal.message).toContain(
    `Port ${GITEA_PORT} is already in use. Choose another with: GITEA_PORT=`,
  );
  expect(await choosePorts(environment)).toEqual(environment);
});

it('refuses what is not a port, and one port for two servers', async () => {
  const refusal = choosePorts({
    PORTAL_PORT: '80a',
    GITEA_PORT: '14999',
    KUBE_API_PORT: '14999',
  });
  await expect(refusal).rejects.toThrow("PORTAL_PORT is '80a'");
  await expect(refusal).rejects.toThrow(
    'GITEA_PORT and KUBE_API_PORT are both 14999',
  );
});
