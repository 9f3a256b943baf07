/** @jest-environment node */
import { CLUSTER_REGISTRATION } from '../../kinds/registration/constants';
import { examineProxy } from './examineProxy';

const PROXY = {
  cluster: 'management',
  kinds: [CLUSTER_REGISTRATION],
  otherKinds: [{ group: '', plural: 'events' }],
  namespaces: ['a', 'b'],
  teams: ['a'],
  watch: {
    ref: { namespace: 'a', name: 'doctor' },
    type: CLUSTER_REGISTRATION,
  },
};
const examine = (send, token = { token: 'eyJ.viewer' }) =>
  examineProxy(PROXY, send, async () => token);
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
  ['the token is lost on the way', byCluster(403), 'failed', 'the header'],
  ['it is another cluster', byCluster(401), 'failed', 'leads to'],
  ['a sign-in page answers', async () => new Response('<html>'), 'failed', ''],
  [
    'nothing answers',
    () => Promise.reject(new TypeError('x')),
    'not-run',
    'connection',
  ],
])('passes nothing when %s', async (_, send, outcome, fix) => {
  expect(await examine(send)).toMatchObject([
    { outcome, fix: expect.stringContaining(fix) },
    { outcome: 'not-run' },
    { outcome: 'not-run' },
  ]);
});

/** A cluster whose authorizer lists no rules, and lets anyone list Secrets. */
const cloud =
  (watch, verb = 'list') =>
  async (path, { body }) => {
    if (!body) {
      return path.includes('watch=') ? watch() : Response.json({ items: [] });
    }
    const { kind, spec } = JSON.parse(body);
    const allowed = spec.resourceAttributes?.verb === verb;
    return Response.json({ kind, status: { incomplete: true, allowed } });
  };

it('asks right by right where the rules are incomplete', async () => {
  const [, , confined] = await examine(cloud(byCluster(403)));
  expect(confined).toMatchObject({
    outcome: 'failed',
    message: `Whoever may use the proxy, of any team, can list secrets in every namespace asked about; list clusterregistrations.${CLUSTER_REGISTRATION.group} in every namespace asked about; list events in a.`,
  });
  const [, , writing] = await examine(cloud(byCluster(403), 'patch'));
  expect(writing.message).toContain('can patch clusterregistrations.');
});

it('reads nothing without a token, and repeats none', async () => {
  const send = jest.fn(async (_, { headers }) =>
    Response.json({ message: JSON.stringify(headers) }, { status: 502 }),
  );
  const [reads] = await examine(send, { reason: 'Not for you.' });
  expect(reads).toMatchObject({
    outcome: 'not-run',
    message: expect.stringContaining('Not for you.'),
  });
  expect(send.mock.calls.filter(([, { body }]) => !body)).toEqual([]);
  expect((await examine(send))[0].message).toContain('Bearer ***');
});

it.each([
  ['was refused', byCluster(403)],
  ['ended early', () => new Response('{"type":"ADDED"}\n')],
  ['broke off', () => Promise.reject(new Error('reset'))],
])('fails when a watch %s', async (words, watch) => {
  const [, streams] = await examine(cloud(watch));
  expect(streams).toMatchObject({
    outcome: 'failed',
    message: expect.stringContaining(words),
  });
});
