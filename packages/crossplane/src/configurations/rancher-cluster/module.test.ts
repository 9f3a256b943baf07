import { parse } from 'yaml';
import { useTofu } from '../../__testUtils__/tofu';
import {
  useConfiguration,
  VSPHERE,
} from '../../__testUtils__/useConfiguration';
import { readYamlFile } from '../../readYamlFile';
import { exampleFiles } from '../../render/exampleFiles';

jest.setTimeout(60_000);

const compose = useConfiguration('rancher-cluster');
const layOut = useTofu();

const POOLED = {
  kubernetesVersion: 'v1.33.5+rke2r1',
  cni: 'cilium',
  machinePools: [
    { name: 'control', role: 'ControlPlane', quantity: 3 },
    { name: 'workers', role: 'Worker', cpus: 8, memoryGiB: 32 },
  ],
};

async function workspaceFor(spec, vsphere = VSPHERE) {
  const environment = { rancher: { vsphere } };
  return (await compose(spec, { environment })).parts.workspace;
}

/** The plan of the last run. The provider's schema is real, and its calls to Rancher are mocked. */
function plan(workspace, runs = 'run "plan" { command = plan }') {
  const tofu = layOut(workspace, {
    'main.tftest.hcl': `mock_provider "rancher2" {}\n${runs}`,
  });
  const { resource_changes, output_changes } = tofu('test', '-json', '-verbose')
    .trim()
    .split('\n')
    .map(line => JSON.parse(line))
    .findLast(({ type }) => type === 'test_plan').test_plan;
  const changes = Object.fromEntries(
    resource_changes
      .filter(({ type }) => type.endsWith('_v2'))
      .map(({ index, change }) => [index ?? 'cluster', change]),
  );
  return { changes, outputs: output_changes, all: resource_changes };
}

it('is formatted, and valid for the provider without a warning', async () => {
  const tofu = layOut(await workspaceFor(POOLED));
  expect(tofu('fmt', '-check')).toBe('');
  expect(JSON.parse(tofu('validate', '-json'))).toMatchObject({
    valid: true,
    diagnostics: [],
  });
});

it('fails on an argument that the provider lacks, so that check can fail', async () => {
  const { spec } = await workspaceFor(POOLED);
  const module = spec.forProvider.module.replace('etcd_role', 'etcd');
  const tofu = layOut({
    spec: { forProvider: { ...spec.forProvider, module } },
  });
  expect(() => tofu('validate')).toThrow('Unsupported argument');
});

it.each(exampleFiles('rancher-cluster').map(file => readYamlFile(file)[0]))(
  'plans the example $metadata.name',
  async ({ spec }) => {
    const { changes } = plan(await workspaceFor(spec));
    expect(Object.keys(changes).sort()).toEqual(
      ['cluster', ...(spec.machinePools ?? []).map(({ name }) => name)].sort(),
    );
  },
);

it('builds what was asked for, takes text as text, and marks every secret output', async () => {
  const folder = '${file("/etc/hostname")} %{ if true }" \\';
  const { changes, outputs } = plan(
    await workspaceFor(POOLED, { ...VSPHERE, folder }),
  );
  expect(changes.cluster.after).toMatchObject({
    name: 'edge',
    kubernetes_version: 'v1.33.5+rke2r1',
    cloud_credential_secret_name: VSPHERE.cloudCredential,
    rke_config: [
      {
        machine_global_config: '"cni": "cilium"\n',
        machine_pools: [
          { name: 'control', quantity: 3, etcd_role: true, worker_role: false },
          { name: 'workers', quantity: 1, etcd_role: false, worker_role: true },
        ],
      },
    ],
  });
  expect(changes.workers.after.vsphere_config).toMatchObject([
    { cpu_count: '8', memory_size: '32768', disk_size: '40960', folder },
  ]);
  expect(
    Object.keys(outputs).filter(name => !outputs[name].after_sensitive),
  ).toEqual(['cluster_id', 'kubernetes_version']);
});

it('refuses to plan pools that have no place', async () => {
  const workspace = await workspaceFor(POOLED, {});
  expect(() => plan(workspace)).toThrow('Machine pools need a place');
});

it('replaces a cluster only when it may be destroyed', async () => {
  const runs = `run "create" {}
run "replace" {
  command = plan
  plan_options { replace = [rancher2_cluster_v2.this] }
}`;
  const guarded = await workspaceFor(POOLED);
  expect(() => plan(guarded, runs)).toThrow('prevent_destroy');

  const free = await workspaceFor({ ...POOLED, destroyOnDelete: true });
  expect(plan(free, runs).changes.cluster.actions).toContain('delete');
});

it('fails a plan that would create the cluster again, which prevent_destroy on the cluster lets pass', async () => {
  const { forProvider } = (await workspaceFor(POOLED)).spec;
  // A mock cannot lose a resource. A replacement changes its id, as a loss does.
  const module = forProvider.module.replace(
    'prevent_destroy = true',
    'prevent_destroy = false',
  );
  expect(() =>
    plan(
      { spec: { forProvider: { ...forProvider, module } } },
      `run "create" {}
run "lost" {
  command = plan
  override_resource {
    target = rancher2_cluster_v2.this
    values = { id = "another" }
  }
  plan_options { replace = [rancher2_cluster_v2.this] }
}`,
    ),
  ).toThrow('terraform_data.cluster_guard');
});

it('gives out a new token while the one before still works, whatever rancher2 has for a kubeconfig', async () => {
  const { forProvider } = (await workspaceFor(POOLED)).spec;
  const module = `variable "now" {}\n${forProvider.module.replace('plantimestamp()', 'var.now')}`;
  const at = (name, day, command = 'apply') =>
    `run "${name}" {\ncommand = ${command}\nvariables { now = "2027-03-${day}T00:00:00Z" }\n}`;
  const setting = (name, value) =>
    `override_data {\ntarget = data.rancher2_setting.${name}\nvalues = { value = "${value}" }\n}`;
  const { all, outputs } = plan(
    { spec: { forProvider: { ...forProvider, module } } },
    [
      setting('server_url', 'https://rancher.example.org/'),
      setting('cacerts', 'PEM'),
      'override_resource {\ntarget = rancher2_cluster_v2.this\nvalues = { kube_config = "", cluster_v1_id = "c-1" }\n}',
      at('create', 19),
      at('renew', 20),
      at('later', 23, 'plan'),
    ].join('\n'),
  );
  const tokens = all.filter(({ type }) => type === 'rancher2_token');
  expect(tokens.map(({ index, change }) => [index, ...change.actions])).toEqual(
    [
      ['2027-03-1', 'delete'],
      ['2027-03-2', 'no-op'],
    ],
  );
  expect(parse(outputs.kube_config.before)).toMatchObject({
    users: [{ user: { token: tokens[1].change.before.token } }],
    clusters: [
      {
        cluster: {
          server: 'https://rancher.example.org/k8s/clusters/c-1',
          'certificate-authority-data': btoa('PEM'),
        },
      },
    ],
  });
});

it("leaves running machines alone when the environment's template changes", async () => {
  const workspace = await workspaceFor({ ...POOLED, destroyOnDelete: true });
  const { changes } = plan(
    workspace,
    `run "create" {}
run "change" {
  command = plan
  variables { vsphere = ${JSON.stringify({ ...VSPHERE, template: '/dc/vm/new' })} }
}`,
  );
  expect(changes.workers.after.vsphere_config[0].clone_from).toBe(
    VSPHERE.template,
  );
});
