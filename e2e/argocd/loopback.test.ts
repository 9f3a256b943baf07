import { KINDS } from '@cluster-registration/sandbox';
import { readdirSync, readFileSync, readlinkSync } from 'node:fs';
import { expect, test } from './fixtures';

// What becomes of other addresses is tested where no Argo CD runs, in the sandbox's keepOnLoopback.test.ts.

const LISTENING = '0A';
const LOOPBACK = /^(0{16}FFFF0000)?0100007F:/;

/** A process's TCP sockets, with the addresses as the kernel writes them. */
function socketsOf(pid: number) {
  const own = readdirSync(`/proc/${pid}/fd`).flatMap(fd => {
    try {
      return readlinkSync(`/proc/${pid}/fd/${fd}`);
    } catch {
      return [];
    }
  });
  return readdirSync(`/proc/${pid}/net`)
    .filter(table => /^tcp6?$/.test(table))
    .flatMap(table =>
      readFileSync(`/proc/${pid}/net/${table}`, 'utf8').split('\n'),
    )
    .map(line => line.trim().split(/\s+/))
    .filter(fields => own.includes(`socket:[${fields[9]}]`))
    .map(([, local, remote, state]) => ({ local, remote, state }));
}

test('every address that Argo CD is given is on loopback', async ({
  sandbox: { kubernetes, gitea },
}) => {
  const servers = (await kubernetes.client.list(KINDS.secret))
    .filter(
      ({ metadata }) => metadata.labels?.['argocd.argoproj.io/secret-type'],
    )
    .map(({ data }) => atob(data!.server as string));
  expect(new Set(servers).size).toBe(servers.length);
  expect(new Set(servers.map(url => new URL(url).hostname))).toEqual(
    new Set(['127.0.0.1']),
  );

  const stored = JSON.stringify([
    await kubernetes.client.list(KINDS.application),
    await kubernetes.client.list(KINDS.applicationSet),
  ]);
  const repositories = Array.from(
    stored.matchAll(/"repoURL":"(.*?)"/g),
    ([, url]) => new URL(url).origin,
  );
  expect(new Set(repositories)).toEqual(new Set([gitea.url]));
});

test('only the application controller’s metrics listen beyond loopback, and nothing connects beyond it', async ({
  argoCd,
}) => {
  // The last to start.
  const last = argoCd.servers.applicationSetController.pid!;
  await expect
    .poll(() => socketsOf(last).map(({ state }) => state))
    .toContain(LISTENING);
  const beyond = Object.entries(argoCd.servers).flatMap(([name, { pid }]) => {
    const sockets = socketsOf(pid!);
    expect(sockets, name).not.toEqual([]);
    return sockets
      .filter(
        ({ local, remote, state }) =>
          !LOOPBACK.test(state === LISTENING ? local : remote),
      )
      .map(({ state }) => [name, state]);
  });
  expect(beyond).toEqual([['applicationController', LISTENING]]);
});
