import { ChainReader } from './ChainReader';

const apiVersion = 'example.org/v1';
const CLAIM = {
  apiVersion,
  kind: 'Db',
  metadata: { name: 'a', namespace: 'team', uid: '1' },
  spec: { resourceRef: { apiVersion, kind: 'XDb', name: 'a-x' } },
};
const wrapping = manifest => ({
  apiVersion: 'kubernetes.crossplane.io/v1alpha2',
  kind: 'Object',
  metadata: { name: 'o', ownerReferences: [{ uid: '2' }] },
  spec: { forProvider: { manifest } },
  status: {
    atProvider: { manifest },
    conditions: ['Synced', 'Ready'].map(type => ({ type, status: 'True' })),
  },
});
const serves = (kind, name) => ({
  resources: [{ kind, name, namespaced: false }],
});

async function chainOf(
  manifest,
  {
    claimRef = { kind: 'Db', name: 'a', namespace: 'team' },
    operatorIsUp = true,
  } = {},
) {
  const bodies = {
    '/apis/example.org/v1': serves('XDb', 'xdbs'),
    '/apis/example.org/v1/xdbs/a-x': {
      apiVersion,
      kind: 'XDb',
      metadata: { name: 'a-x', uid: '2' },
      spec: {
        claimRef,
        resourceRefs: [
          {
            apiVersion: 'kubernetes.crossplane.io/v1alpha2',
            kind: 'Object',
            name: 'o',
          },
        ],
      },
    },
    '/apis/kubernetes.crossplane.io/v1alpha2': serves('Object', 'objects'),
    '/apis/kubernetes.crossplane.io/v1alpha2/objects/o': wrapping(manifest),
  };
  const read = jest.fn(async ({ source, path }) =>
    source === 'operatorCluster' && !operatorIsUp
      ? { outcome: 'failed', reason: 'timed out' }
      : { outcome: 'answered', body: bodies[path] },
  );
  const root = await new ChainReader({ read }).describe(CLAIM, 'cluster');
  const outcomes = [];
  for (let link = root; link; link = link.children?.[0]) {
    outcomes.push(`${link.kind} ${link.outcome}`);
  }
  return { outcomes, everything: JSON.stringify([root, read.mock.calls]) };
}

const REMOTE = {
  apiVersion: 'v1',
  kind: 'Namespace',
  metadata: { name: 'far' },
};

it('follows a claim, and stops at the Secret in an Object', async () => {
  const { outcomes, everything } = await chainOf({
    apiVersion: 'v1',
    kind: 'Secret',
    data: { a: 'hunter2' },
  });
  expect(outcomes).toEqual([
    'Db found',
    'XDb found',
    'Object found',
    'Secret withheld',
  ]);
  expect(everything).not.toMatch(/hunter2|\/secrets/);
});

it('does not follow a claim to another’s XR', async () => {
  const claimRef = { kind: 'Db', name: 'a', namespace: 'other' };
  expect((await chainOf(REMOTE, { claimRef })).outcomes).toEqual([
    'Db found',
    'XDb withheld',
  ]);
});

it('calls nothing absent that is in another cluster, or cannot be read', async () => {
  expect((await chainOf(REMOTE)).outcomes.at(-1)).toBe('Namespace withheld');
  expect((await chainOf(REMOTE, { operatorIsUp: false })).outcomes.at(-1)).toBe(
    'Namespace unreachable',
  );
});

it.each([
  ['team/far', 'found'],
  ['other/far', 'withheld'],
])(
  'takes what an Object of team/far observes with the owner %s as %s',
  async (owner, outcome) => {
    const owned = by => ({
      ...REMOTE,
      metadata: { name: 'far', annotations: { owner: by } },
    });
    const object = wrapping(owned('team/far'));
    object.spec.managementPolicies = ['Observe', 'Create'];
    const bodies = {
      '/api/v1': serves('Namespace', 'namespaces'),
      '/api/v1/namespaces/far': owned(owner),
    };
    const read = async ({ path }) => ({
      outcome: 'answered',
      body: bodies[path],
    });
    const { children } = await new ChainReader({ read }).describe(
      object,
      'cluster',
    );
    expect(children).toMatchObject([{ outcome }]);
  },
);
