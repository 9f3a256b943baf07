import {
  rancherClusterProfile,
  registrationProfile,
} from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';
import { clusterreg } from '../__testUtils__/clusterreg';
import { useFakePortal } from '../__testUtils__/fakePortal';
import { parseEdits } from './parseEdits';

const parse = (...edits) =>
  parseEdits(
    edits.map(([path, text]) => ({ path, text })),
    registrationProfile.schema,
  );

it.each([
  ['autoProject', 'false', { autoProject: false }],
  ['spec.server.port', '443', { server: { port: 443 } }],
  ['server.port', '1e999', { server: { port: 'Infinity' } }],
  ['autoProject', 'null', { autoProject: 'null' }],
  ['labels.version', '10.30', { labels: { version: '10.30' } }],
  ['labels.example.org/on', 'true', { labels: { 'example.org/on': 'true' } }],
  ['labels["a.b"]', '', { labels: { 'a.b': '' } }],
  ['labels.env', undefined, { labels: { env: null } }],
  [
    'managementPolicies',
    'Observe,Create',
    { managementPolicies: ['Observe', 'Create'] },
  ],
  ['network.lbRange', '{"count":2}', { network: { lbRange: { count: 2 } } }],
])('Y5: reads %s=%s by the schema', (path, text, spec) => {
  expect(parse([path, text])).toEqual({ spec });
});

it('names the items of a keyed list by their keys', () => {
  const edits = [
    { path: 'machinePools.web.quantity', text: '5' },
    { path: 'machinePools.10.name', text: '10' },
    { path: 'machinePools.old' },
  ];
  expect(parseEdits(edits, rancherClusterProfile.schema).spec).toEqual({
    machinePools: { web: { quantity: 5 }, 10: { name: '10' }, old: null },
  });
});

it('reaches the manifest’s own annotations', () => {
  expect(
    parse(['metadata.annotations.kubernetes.io/description', 'a=b']),
  ).toEqual({
    metadata: { annotations: { 'kubernetes.io/description': 'a=b' } },
  });
});

it.each([
  [[['platform.security.kyvrno', 'true']], 'Did you mean "kyverno"?'],
  [[['kyverno', 'true']], 'Did you mean "platform.security.kyverno"?'],
  [[['platform.kyverno', 'true']], 'Did you mean "platform.security.kyverno"?'],
  [[['managementPolicies[0]', 'Observe']], 'Any other list is replaced whole'],
  [[['', 'x']], 'does not name a field'],
  [[['labels'], ['labels.env', 'a']], 'name the same field'],
])('A4: refuses %j', (edits, words) => {
  expect(() => parse(...edits)).toThrow(words);
});

describe('clusterreg set', () => {
  const portal = useFakePortal();

  it.each([
    [['autoProject=true'], 'or say --all'],
    [['autoProject=true', '--search', ' '], 'or say --all'],
    [['edge'], 'Say what to change'],
    [['edge', 'autoProject=true', '--owner', 'billing'], 'use --hand-to'],
    [['--all', 'autoProject=true', '--wave-size', '0'], 'from 1 to 1000'],
  ])('asks the portal nothing for %j', async (args, words) => {
    const { code, stderr } = await clusterreg(['set', ...args], portal);
    expect([code, stderr]).toEqual([2, expect.stringContaining(words)]);
    expect(portal.calls).toEqual([]);
  });
});
