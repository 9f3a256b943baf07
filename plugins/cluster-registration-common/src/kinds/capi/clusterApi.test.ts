import { checkCapiCluster } from './checkCapiCluster';
import { checkPatches, expandPatches } from './classPatches';

const said = findings =>
  findings.map(
    ({ severity, path, message }) => `${severity} ${path}: ${message}`,
  );

describe('a cluster', () => {
  const variable = (name, required, openAPIV3Schema) => ({
    name,
    definitions: [{ required, schema: { openAPIV3Schema } }],
  });
  const classWith = (spec = {}, status = {}) => ({
    metadata: { name: 'basic', namespace: 'team' },
    spec: { workers: { machineDeployments: [{ class: 'worker' }] }, ...spec },
    status: {
      conditions: [{ type: 'VariablesReady', status: 'True' }],
      variables: [
        variable('registry', true, {
          type: 'string',
          'x-kubernetes-validations': [
            { rule: 'self == oldSelf', message: 'It is fixed.' },
          ],
        }),
        variable('disk', true, {
          type: 'object',
          default: {},
          properties: { size: { type: 'integer', minimum: 10, default: 20 } },
        }),
      ],
      ...status,
    },
  });
  const registry = { name: 'registry', value: 'a' };
  const cluster = (topology = {}, spec = {}) => ({
    metadata: { name: 'edge', namespace: 'team' },
    spec: {
      topology: {
        classRef: { name: 'basic' },
        version: 'v1.31.4',
        variables: [registry],
        ...topology,
      },
      ...spec,
    },
  });
  const running = {
    ...cluster(),
    status: { initialization: { controlPlaneInitialized: true } },
  };
  const listing = { kubernetesVersions: ['v1.31.4', 'v1.32.0', 'v1.33.1'] };
  const planning = {
    upgrade: { external: { generateUpgradePlanExtension: 'plan.ext' } },
  };
  const upgrading = {
    ...running,
    status: {
      ...running.status,
      conditions: [{ type: 'TopologyReconciled', reason: 'ClusterUpgrading' }],
    },
  };

  it.each([
    ['1.31.4', {}, upgrading, undefined],
    ['v1.32.9', {}, running, undefined],
    ['v1.31.3', {}, running, 'cannot fall'],
    ['v1.9.0', planning, running, 'cannot fall'],
    ['v1.33.1', {}, running, 'one minor at most'],
    ['v1.33.1', listing, running, undefined],
    ['v1.32.1', listing, running, 'does not offer v1.32.1'],
    ['v1.35.0', planning, running, undefined],
    ['v1.32', {}, undefined, 'not a whole version'],
    ['v1.32.0', {}, upgrading, 'being upgraded'],
    ['v1.32.0', {}, { ...running, status: {} }, 'being provisioned'],
  ])('goes to %s with the class %j', (version, spec, previous, problem) => {
    expect(
      said(checkCapiCluster(cluster({ version }), previous, [classWith(spec)])),
    ).toEqual((problem ? [problem] : []).map(expect.stringContaining));
  });

  it.each([
    [{ variables: [] }, 'variables: The class needs the variable "registry"'],
    [
      { variables: [registry, { name: 'dsk', value: 1 }] },
      'variables[1].name: The class has no variable "dsk"',
    ],
    [
      { variables: [registry, { name: 'disk', value: { size: 5 } }] },
      'variables[1].value.size: Must be at least 10',
    ],
    [
      { variables: [{ ...registry, value: 'b' }] },
      'variables[0].value: It is fixed',
    ],
    [
      {
        controlPlane: {
          variables: { overrides: [{ name: 'disk', value: 1 }] },
        },
      },
      'controlPlane.variables.overrides[0].value',
    ],
    [
      { workers: { machineDeployments: [{ class: 'gpu' }] } },
      'machineDeployments[0].class',
    ],
    [
      { classRef: { name: 'basic', namespace: 'other' } },
      'error spec.topology.classRef.name: There is no ClusterClass',
    ],
  ])('is refused the change %j', (topology, problem) => {
    expect(
      said(checkCapiCluster(cluster(topology), running, [classWith()])),
    ).toEqual([expect.stringContaining(problem)]);
  });

  it('says what it cannot know of the class, and checks the rest', () => {
    const network = {
      clusterNetwork: {
        pods: { cidrBlocks: ['10.0.0.0/8', 'fd00::/64', '10.0/8'] },
      },
    };
    expect(
      said(checkCapiCluster(cluster({}, network), undefined, undefined)),
    ).toEqual([
      expect.stringContaining('cidrBlocks[2]'),
      expect.stringContaining('Not checked'),
    ]);
    expect(checkCapiCluster(cluster(), undefined, [])).toMatchObject([
      { severity: 'warning' },
    ]);
    expect(
      checkCapiCluster(cluster(), undefined, [
        classWith({}, { conditions: [] }),
      ]),
    ).toMatchObject([{ code: 'not-checked' }]);
    const conflicting = classWith(
      {},
      {
        variables: [{ name: 'x', definitionsConflict: true, definitions: [] }],
      },
    );
    expect(checkCapiCluster(cluster(), undefined, [conflicting])).toMatchObject(
      [{ code: 'broken-class' }],
    );
    expect(
      checkCapiCluster({ ...running, spec: {} }, running, []),
    ).toMatchObject([{ code: 'immutable' }]);
  });
});

describe('the short form of a patch', () => {
  const config = (hooks, spec = {}) => ({
    metadata: { name: 'ext' },
    spec,
    status: {
      handlers: Object.entries(hooks).map(([name, hook]) => ({
        name: `${name}.ext`,
        requestHook: { hook },
      })),
    },
  });
  const all = {
    gen: 'GeneratePatches',
    val: 'ValidateTopology',
    vars: 'DiscoverVariables',
    other: 'BeforeClusterCreate',
  };
  function send(external, related, version = 'v1beta2') {
    const manifest = expandPatches(
      {
        apiVersion: `cluster.x-k8s.io/${version}`,
        metadata: { namespace: 'team' },
        spec: { patches: [{ name: 'p', external }] },
      },
      related,
    );
    return {
      external: manifest.spec.patches[0].external,
      findings: said(checkPatches(manifest, related)),
    };
  }

  it('becomes the long form of each version, and keeps its settings', () => {
    const short = { extension: 'ext', settings: { a: 'b' } };
    const same = {
      discoverVariablesExtension: 'vars.ext',
      settings: { a: 'b' },
    };
    expect(send(short, [config(all)])).toEqual({
      external: {
        ...same,
        generatePatchesExtension: 'gen.ext',
        validateTopologyExtension: 'val.ext',
      },
      findings: [],
    });
    expect(send(short, [config(all)], 'v1beta1').external).toEqual({
      ...same,
      generateExtension: 'gen.ext',
      validateExtension: 'val.ext',
    });
  });

  it('lets a field that is written out settle an ambiguity', () => {
    const two = [config({ a: 'GeneratePatches', b: 'GeneratePatches' })];
    expect(send({ extension: 'ext' }, two).findings).toEqual([
      expect.stringContaining('2 handlers for GeneratePatches: a.ext, b.ext'),
    ]);
    expect(
      send({ extension: 'ext', generatePatchesExtension: 'b.ext' }, two),
    ).toEqual({
      external: { generatePatchesExtension: 'b.ext' },
      findings: [],
    });
  });

  const elsewhere = {
    namespaceSelector: {
      matchExpressions: [
        {
          key: 'kubernetes.io/metadata.name',
          operator: 'In',
          values: ['default'],
        },
      ],
    },
  };
  it.each([
    [
      { extension: 'ext' },
      [config({ 'gen-1.26': 'GeneratePatches' })],
      'Neither half may hold a dot',
    ],
    [
      { generatePatchesExtension: 'gen-1.26.ext' },
      [],
      'Neither half may hold a dot',
    ],
    [{ extension: 'gen.ext' }, [config(all)], 'There is no ExtensionConfig'],
    [{ extension: 'ext' }, [config({})], 'discovered no handlers'],
    [
      { extension: 'ext' },
      [config({ vars: 'DiscoverVariables' })],
      'a patch needs one',
    ],
    [{ extension: 'ext' }, undefined, 'does not know this short form'],
    [
      { extension: 'ext' },
      [config(all, elsewhere)],
      'warning spec.patches[0].external: The namespaceSelector',
    ],
    [undefined, [], 'either definitions or external'],
  ])('explains %j', (external, related, message) => {
    expect(send(external, related).findings).toEqual([
      expect.stringContaining(message),
    ]);
  });
});
