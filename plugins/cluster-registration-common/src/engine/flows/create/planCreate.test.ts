import { draft, errorsOf, profile } from '../../../__testUtils__/requests';
import { planCreate } from './planCreate';

const ours = draft();
const different = draft({ preset: 'secure' }).manifest;
const elsewhere = { ...ours.ref, namespace: 'infra' };
const file = manifest => ({
  path: 'clusters/old/edge-1.yaml',
  url: 'https://git.example.org/file',
  editUrl: '',
  manifest,
});
const proposal = (manifest, requester) => ({
  number: 7,
  url: 'https://git.example.org/pulls/7',
  branch: 'b',
  path: ours.file.path,
  manifest,
  requester,
});
const lookupError = {
  severity: 'error',
  code: 'pool-full',
  path: 'spec.network.key',
  message: 'Full.',
};

function plan(
  entries,
  {
    request = ours,
    unreachable = [],
    hasFile = false,
    lookupFindings = [],
  } = {},
) {
  const fleet = {
    claimants: () =>
      entries.map(entry => ({ ref: ours.ref, proposals: [], ...entry })),
    unchecked: () => unreachable,
    hasFile: () => hasFile,
  };
  return planCreate(request, {
    profile,
    fleet,
    requester: 'service:ci',
    lookupFindings,
  });
}

it.each([
  ['a free name', [], 'create'],
  [
    'the same, proposed by anyone',
    [{ proposals: [proposal(ours.manifest, undefined)] }],
    'none',
  ],
  [
    'other values in one’s own pull request',
    [{ proposals: [proposal(different, 'service:ci')] }],
    'update',
  ],
  [
    'the same, merged with its defaults written out',
    [
      {
        merged: file({
          ...ours.manifest,
          spec: { ...ours.manifest.spec, autoProject: true },
        }),
      },
    ],
    'none',
  ],
])('%s', (_, entries, action) => {
  expect(plan(entries).action).toBe(action);
});

it.each([
  [
    'a malformed file',
    {
      merged: file({
        metadata: { name: 'edge-1', labels: null, annotations: 'x' },
        spec: null,
      }),
    },
    'clusters/old/edge-1.yaml',
  ],
  ['a different file', { merged: file(different) }, 'clusters/old/edge-1.yaml'],
  [
    'someone else’s pull request',
    { proposals: [proposal(different, 'user:default/guest')] },
    'pulls/7',
  ],
  [
    'a pull request that a person edited',
    { proposals: [proposal(different, undefined)] },
    'pulls/7',
  ],
  [
    'one’s own pull request for another namespace',
    { ref: elsewhere, proposals: [proposal(different, 'service:ci')] },
    'pulls/7',
  ],
  [
    'a file that says the same, but cannot be read',
    { merged: { ...file(ours.manifest), fault: { line: 9, message: 'Tab.' } } },
    'edge-1.yaml (https://git.example.org/file), which cannot be read',
  ],
  [
    'two files that say the same',
    {
      merged: {
        ...file(ours.manifest),
        duplicates: [{ path: 'a.yaml' }, { path: 'b.yaml' }],
      },
    },
    'clusters/old/edge-1.yaml',
  ],
  [
    'a pull request whose file cannot be read',
    { proposals: [{ ...proposal(ours.manifest), fault: { message: 'Tab.' } }] },
    'pulls/7',
  ],
  [
    'a live resource',
    { ref: elsewhere, live: different },
    'in the namespace infra',
  ],
])('refuses a name taken by %s, and points at it', (_, entry, pointer) => {
  const result = plan([entry]);
  expect(result.action).toBe('refuse');
  expect(errorsOf(result)).toEqual(['name-taken at metadata.name']);
  expect(result.findings[0].message).toContain(pointer);
});

it('says that a name has no file only when that is so', () => {
  const ownerReferences = [{ kind: 'Cluster', controller: true }];
  const part = { live: { metadata: { ownerReferences } } };
  const whole = { ref: { ...ours.ref, profile: 'cluster' }, merged: file({}) };
  const said = (entries, options?) =>
    plan(entries, options).findings[0].message;

  expect(said([part, whole])).toContain('it is in clusters/old/edge-1.yaml');
  expect(said([part])).toContain('as a part of another resource');
  expect(said([{ live: different }])).toContain('without a file in Git');
  expect(said([{ live: different }], { unreachable: ['Git'] })).not.toContain(
    'without a file',
  );
});

it('never overwrites a file that holds something else', () => {
  expect(errorsOf(plan([], { hasFile: true }))).toEqual([
    'file-exists at metadata.name',
  ]);
});

it('refuses a name that would make the file a kustomization', () => {
  expect(
    errorsOf(plan([], { request: draft({ name: 'kustomization' }) })),
  ).toEqual(['invalid-name at metadata.name']);
});

it('says where the name could not be checked', () => {
  expect(plan([], { unreachable: ['the repository x'] })).toMatchObject({
    action: 'create',
    findings: [
      {
        severity: 'warning',
        code: 'not-checked',
        message: expect.stringContaining('the repository x'),
      },
    ],
  });
});

it('lets a lookup refuse a new request, but not a rerun', () => {
  expect(plan([], { lookupFindings: [lookupError] }).action).toBe('refuse');
  expect(
    plan([{ merged: file(ours.manifest) }], { lookupFindings: [lookupError] })
      .action,
  ).toBe('none');
});

it('tells an outsider nothing about the fleet', () => {
  const result = plan([{ merged: file(different) }], {
    request: draft({ owner: 'billing' }),
  });
  expect(JSON.stringify(result.findings)).not.toContain('edge-1.yaml');
  expect(result.action).toBe('refuse');
});
