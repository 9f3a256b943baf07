import { readApplicationSet } from '../sets/readApplicationSet';
import { describeImpact } from './describeImpact';
import { impactConsequences } from './impactConsequences';
import { impactOf } from './impactOf';

// e2e/argocd/impact.test.ts holds the generators against the real controller. This has what that cannot show.

const clusters = (matchLabels, ...matchExpressions) => ({
  clusters: { selector: { matchLabels, matchExpressions } },
});
const ON = clusters({ on: 'true' });
const GIT = { git: { directories: [{ path: 'a/*' }] } };

function setOf(
  generator,
  {
    name = 'a-{{ .name }}',
    finalizers,
    destination = { name: '{{ .name }}' },
    ...spec
  }: any = {},
) {
  const template = { metadata: { name, finalizers }, spec: { destination } };
  return readApplicationSet({
    metadata: { name: 'a' },
    spec: { goTemplate: true, generators: [generator], template, ...spec },
  });
}

function run(set, before, after, { existing, ...more }: any = {}) {
  const [was, will] = [before, after].map(
    labels => labels && { labels, annotations: {}, ...more },
  );
  const impact = impactOf({
    name: 'edge',
    sets: [set],
    before: was,
    after: will,
    existing: existing && new Map([[set, existing]]),
  });
  return Object.fromEntries(
    Object.entries(impact).flatMap(([list, [entry]]) =>
      entry ? [[list, entry]] : [],
    ),
  );
}

const OFF = [{ on: 'true' }, { on: 'false' }] as const;
const EXISTS = [{ name: 'a-edge', workloads: 'deleted' }];
const PRESERVES = { syncPolicy: { preserveResourcesOnDeletion: true } };

it.each([
  [{}, 'deleted'],
  [PRESERVES, 'left'],
  [
    {
      ...PRESERVES,
      finalizers: ['resources-finalizer.argocd.argoproj.io/background'],
    },
    'deleted',
  ],
  [{ finalizers: ['example.org/own'] }, 'left'],
  [{ templatePatch: 'metadata:\n  finalizers: []' }, 'unknown'],
  [{ destination: { server: 'https://kubernetes.default.svc' } }, 'unknown'],
])('takes the workloads of %j for %s', (options, workloads) => {
  expect(run(setOf(ON, options), ...OFF)).toEqual({
    removed: { set: 'a', applications: ['a-edge'], workloads },
  });
});

it('leaves the workloads when the Secret itself goes', () => {
  expect(run(setOf(ON), { on: 'true' }, undefined).removed.workloads).toBe(
    'left',
  );
});

it('removes nothing for a label that stays on the Secret', () => {
  expect(run(setOf(ON), { on: 'true' }, {})).toEqual({
    removed: expect.anything(),
  });
  expect(run(setOf(ON), { on: 'true' }, {}, { keepsKeys: true })).toEqual({
    kept: expect.anything(),
  });
});

it.each([
  [{ operator: 'Exists' }, 'created'],
  [{ operator: 'NotIn', values: [''] }, 'created'],
  [{ operator: 'In', values: ['10.0.0.1'] }, 'undecided'],
])('takes %j of a value that is not allocated yet for %s', (test, list) => {
  const set = setOf(clusters({}, { key: 'ip', ...test }));
  expect(
    Object.keys(run(set, undefined, {}, { pendingLabels: ['ip'] })),
  ).toEqual([list]);
});

describe('a label that the manifest does not show', () => {
  const set = setOf(clusters({ on: 'true', 'x/old': 'true' }));

  it('leaves a set undecided, until Argo CD is seen to have nothing of it', () => {
    expect(run(set, ...OFF, { foreignPrefix: 'x/' })).toEqual({
      undecided: expect.objectContaining({ may: ['remove'] }),
    });
    expect(run(set, ...OFF, { foreignPrefix: 'x/', existing: [] })).toEqual({});
  });

  it('is inferred from an Application', () => {
    expect(run(set, ...OFF, { existing: EXISTS })).toEqual({
      removed: { set: 'a', applications: ['a-edge'], workloads: 'deleted' },
    });
    expect(
      run(set, { on: 'true' }, { on: 'true', b: 'c' }, { existing: EXISTS }),
    ).toEqual({
      kept: { set: 'a', applications: ['a-edge'] },
    });
  });
});

describe('a matrix with Git', () => {
  const name = 'a-{{ .name }}-{{ .path.basename }}';
  const set = setOf({ matrix: { generators: [ON, GIT] } }, { name });

  it('is undecided, unless its Applications are seen', () => {
    expect(run(set, undefined, { on: 'true' })).toEqual({
      undecided: expect.objectContaining({ may: ['create'] }),
    });
    const existing = [{ name: 'a-edge-x', workloads: 'left' }];
    expect(run(set, ...OFF, { existing })).toEqual({
      removed: { set: 'a', applications: ['a-edge-x'], workloads: 'left' },
    });
  });

  it('may swap its Applications when a label chooses the path', () => {
    const git = { directories: [{ path: '{{ .metadata.labels.env }}/*' }] };
    const byEnv = setOf({ matrix: { generators: [ON, { git }] } }, { name });
    const mayDo = labels =>
      run(byEnv, { on: 'true', env: 'a' }, { on: 'true', env: 'a', ...labels })
        .undecided.may;
    expect(mayDo({ env: 'b' })).toEqual(['create', 'remove']);
    expect(mayDo({ en: 'b' })).toEqual([]);
  });
});

it.each([
  ['a plugin', { plugin: {} }, {}],
  ['a flat list', { clusters: { flatList: true } }, {}],
  ['an unknown operator', clusters({}, { key: 'a', operator: 'Gt' }), {}],
  ['one name for all clusters', ON, { name: 'a' }],
  ['a patch that renames', ON, { templatePatch: 'metadata:\n  name: b' }],
  [
    'a label that its template lacks',
    ON,
    {
      goTemplateOptions: ['missingkey=error'],
      name: '{{ .name }}-{{ .metadata.labels.env }}',
    },
  ],
])('does not guess with %s', (_, generator, options) => {
  expect(run(setOf(generator, options), undefined, { on: 'true' })).toEqual({
    undecided: expect.objectContaining({
      applications: [],
      reason: expect.any(String),
    }),
  });
});

it('keeps no value of a list that does not bear on the outcome', () => {
  const list = { elements: [{ app: 'x', password: 'hunter2' }] };
  const set = setOf(
    { matrix: { generators: [ON, { list }] } },
    { name: '{{ .app }}-{{ .name }}' },
  );
  expect(run(set, undefined, { on: 'true' }).created.applications).toEqual([
    'x-edge',
  ]);
  expect(JSON.stringify(set)).not.toContain('hunter2');
});

describe('in words', () => {
  const NONE = { created: [], removed: [], kept: [], undecided: [] };
  const removing = (name, workloads = 'left') => ({
    ...NONE,
    removed: [{ set: 'a', applications: [`a-${name}`], workloads }],
  });
  const guess = {
    severity: 'warning',
    code: 'workloads-left',
    path: 'p',
    message: 'guess',
  };
  const off = {
    component: { id: 'a', title: 'A' },
    on: false,
    path: 'p',
    asked: true,
    sets: ['a'],
  };

  it.each([
    ['agrees', removing('x'), off, ['warning workloads-left']],
    [
      'deletes',
      removing('x', 'deleted'),
      off,
      ['destructive workloads-deleted'],
    ],
    ['does not select', NONE, off, ['info nothing-removed']],
    ['is not seen', NONE, { ...off, sets: [] }, ['warning workloads-left']],
    [
      'goes with its umbrella',
      removing('x'),
      { ...off, asked: false },
      ['destructive applications-removed'],
    ],
  ])('a switched-off component’s set that %s', (_, impact, each, expected) => {
    expect(
      impactConsequences([guess], impact, [each]).map(
        ({ severity, code }) => `${severity} ${code}`,
      ),
    ).toEqual(expected);
  });

  it('sums over clusters, and says when Argo CD is not read', () => {
    const items = [
      ...['x', 'y'].map(name => ({ ref: { name }, impact: removing(name) })),
      { ref: { name: 'z' }, impact: { ...NONE, unread: 'forbidden' } },
    ];
    expect(describeImpact(items).map(({ text }) => text)).toEqual([
      'Removes 2 Applications (ApplicationSet a) on x, y: the workloads are left running.',
      'This may be out of date or incomplete, as the portal may not read Argo CD.',
    ]);
  });
});
