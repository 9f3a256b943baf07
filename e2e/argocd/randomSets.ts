import { KINDS, type Random } from '@cluster-registration/sandbox';

const VALUES: Record<string, string[]> = {
  env: ['dev', 'prod', 'lab'],
  base: ['true', 'false'],
  'base.example.org/addon': ['true', 'false', ''],
  enable_x: ['true', 'false'],
};
const KEYS = Object.keys(VALUES);
const FINALIZER = 'resources-finalizer.argocd.argoproj.io';

type Generator = Record<string, object>;
/** A generator, and the parameters that tell its Applications for one cluster apart. */
type Shape = [Generator, ...string[]];

/** Every cluster has an `env`. */
export function randomLabels(random: Random): Record<string, string> {
  return Object.fromEntries(
    KEYS.filter(key => key === 'env' || !random.oneIn(4)).map(key => [
      key,
      random.pick(VALUES[key]),
    ]),
  );
}

function randomSelector(random: Random, prefix = ''): object {
  const matchLabels: Record<string, string> = {};
  const matchExpressions: object[] = [];
  for (let left = random.pick([1, 1, 2]); left > 0; left--) {
    const label = random.pick(KEYS);
    const key = prefix + label;
    const values = [random.pick(VALUES[label]), random.pick(VALUES[label])];
    const operator = random.pick([
      '=',
      'In',
      'NotIn',
      'NotIn',
      'Exists',
      'DoesNotExist',
    ]);
    if (operator === '=') {
      matchLabels[key] = values[0];
    } else {
      matchExpressions.push({
        key,
        operator,
        ...(/In$/.test(operator) && { values }),
      });
    }
  }
  return { matchLabels, matchExpressions };
}

function shapes(random: Random, goTemplate: boolean): (() => Shape)[] {
  const param = (key: string) => `{{ ${goTemplate ? '.' : ''}${key} }}`;
  const clusters = (values?: object): Generator => ({
    clusters: { selector: randomSelector(random), values },
  });
  const list = (...elements: object[]): Generator => ({ list: { elements } });
  const apps = () =>
    list(...[{ app: 'p' }, { app: 'q' }].slice(random.pick([0, 0, 1, 2])));
  const matrix = (...generators: Generator[]) => ({ matrix: { generators } });
  const merge = (...generators: Generator[]) => ({
    merge: { generators, mergeKeys: [random.pick(['server', 'name'])] },
  });
  const tiers = () =>
    merge(
      clusters({ tier: 'a' }),
      clusters({ tier: 'b' }),
      clusters({ tier: 'c' }),
    );
  const filtered = (generator: Generator): Generator => ({
    ...generator,
    selector: randomSelector(random, 'metadata.labels.'),
  });
  const without = (key: string, value: string) => ({
    selector: {
      matchExpressions: [{ key, operator: 'NotIn', values: [value] }],
    },
  });
  const invalid = [
    { key: 'env', operator: 'In', values: [] },
    { key: 'env', operator: 'Exists', values: ['dev'] },
    { key: 'env', operator: 'Equals', values: ['dev'] },
    { key: 'env', operator: 'NotIn', values: ['no label'] },
  ];
  return [
    () => [clusters()],
    () => [clusters()],
    () => [{ clusters: {} }],
    () => [clusters(), 'metadata.labels.env'],
    () => [clusters({ stage: param('metadata.labels.env') }), 'values.stage'],
    () => [filtered(clusters())],
    () => [tiers()],
    () => [tiers(), 'values.tier'],
    () => [{ ...tiers(), ...without('values.tier', 'b') }],
    () => [
      merge(
        filtered(clusters({ tier: 'a' })),
        filtered(clusters({ tier: 'b' })),
      ),
      'values.tier',
    ],
    () => [
      {
        merge: {
          mergeKeys: ['name'],
          generators: [clusters(), list({ name: 'alpha', skip: 'yes' })],
        },
        ...without('skip', 'yes'),
      },
    ],
    () => [matrix(clusters(), apps()), 'app'],
    () => [matrix(apps(), filtered(clusters())), 'app'],
    () => [{ ...matrix(clusters(), apps()), ...without('app', 'q') }, 'app'],
    () => [matrix(tiers(), apps()), 'app', 'values.tier'],
    () => [
      matrix(clusters(), list({ app: param('metadata.labels.env') })),
      'app',
    ],
    () => [
      matrix(list({ stage: 'dev' }, { stage: 'prod' }), {
        clusters: { selector: { matchLabels: { env: param('stage') } } },
      }),
      'stage',
    ],
    // These may fail, or only Argo CD can run them.
    () => [merge(matrix(clusters(), apps()), clusters()), 'app'],
    () => [
      matrix(clusters(), {
        list: { elements: [], elementsYaml: '[{app: p}]' },
      }),
      'app',
    ],
    () => [
      { clusters: { selector: { matchExpressions: [random.pick(invalid)] } } },
    ],
  ];
}

/** The names of its Applications start with its own and the cluster's. */
export function randomSet(name: string, random: Random) {
  const goTemplate = random.oneIn(2);
  const param = (key: string) => `{{ ${goTemplate ? '.' : ''}${key} }}`;
  const nameWith = (...keys: string[]) =>
    [name, ...['name', ...keys].map(param)].join('-');
  const [generator, ...keys] = random.pick(shapes(random, goTemplate))();
  const second = {
    clusters: {
      selector: randomSelector(random),
      template: { metadata: { name: `${nameWith()}-second` }, spec: {} },
    },
  };
  const hasSecond = !generator.merge && random.oneIn(5);
  return {
    ...KINDS.applicationSet,
    metadata: { name, namespace: 'argocd' },
    spec: {
      goTemplate,
      generators: [generator, ...(hasSecond ? [second] : [])],
      syncPolicy: {
        preserveResourcesOnDeletion: random.oneIn(3),
        applicationsSync: random.oneIn(3)
          ? random.pick([
              'create-only',
              'create-update',
              'create-delete',
              'sync',
            ])
          : undefined,
      },
      template: {
        metadata: {
          name: nameWith(...keys),
          finalizers: random.oneIn(3)
            ? [
                random.pick([
                  FINALIZER,
                  `${FINALIZER}/background`,
                  'example.org/own',
                ]),
              ]
            : undefined,
        },
        spec: { project: 'default', destination: { name: param('name') } },
      },
    },
  };
}
