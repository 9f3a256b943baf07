/** @jest-environment node */
import { CLUSTER_REGISTRATION } from '../registration/constants';
import { examineProxy } from './examineProxy';

const PROXY = {
  cluster: 'management',
  kinds: [CLUSTER_REGISTRATION],
  namespaces: ['a', 'b'],
};
const answer = (status, body) => async () => Response.json(body, { status });
const byPortal = status => answer(status, { error: { message: 'No.' } });
const byCluster = status => answer(status, { kind: 'Status', message: 'No.' });

it.each([
  [
    'the portal refuses the caller',
    byPortal(403),
    'not-run',
    'kubernetes.proxy',
  ],
  ['the cluster is unknown', byPortal(404), 'failed', 'named management'],
  ['the cluster is down', byPortal(500), 'failed', 'address'],
  ['the account lacks its role', byCluster(403), 'failed', 'proxy.yaml'],
  ['its token has expired', byCluster(401), 'failed', 'Renew'],
  ['a sign-in page answers', async () => new Response('<html>'), 'failed', ''],
  [
    'nothing answers',
    () => Promise.reject(new TypeError('x')),
    'not-run',
    'connection',
  ],
])('passes nothing when %s', async (_, send, outcome, fix) => {
  expect(await examineProxy(PROXY, send)).toMatchObject([
    { outcome, fix: expect.stringContaining(fix) },
    { outcome: 'not-run' },
    { outcome: 'not-run' },
  ]);
});

/** A cluster whose authorizer lists no rules, and lets anyone list Secrets. */
const cloud =
  watch =>
  async (path, { body }) => {
    if (!body) {
      return path.includes('watch=') ? watch() : Response.json({ items: [] });
    }
    const { kind, spec } = JSON.parse(body);
    const allowed = spec.resourceAttributes?.verb === 'list';
    return Response.json({ kind, status: { incomplete: true, allowed } });
  };

it('asks right by right where the rules are incomplete', async () => {
  const [, , confined] = await examineProxy(PROXY, cloud(byCluster(403)));
  expect(confined).toMatchObject({
    outcome: 'failed',
    message: expect.stringContaining('list secrets in every namespace'),
  });
});

it.each([
  ['was refused', byCluster(403)],
  ['ended early', () => new Response('{"type":"ADDED"}\n')],
  ['broke off', () => Promise.reject(new Error('reset'))],
])('fails when a watch %s', async (words, watch) => {
  const [, streams] = await examineProxy(PROXY, cloud(watch));
  expect(streams).toMatchObject({
    outcome: 'failed',
    message: expect.stringContaining(words),
  });
});
