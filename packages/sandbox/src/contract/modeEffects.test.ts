/* eslint jest/expect-expect: ["warn", { "assertFunctionNames": ["expect*"] }] */
import {
  BUILT_IN_KINDS,
  BUILT_IN_PROFILES,
  DEFAULT_CATALOGUE,
  applyMergePatch,
  buildProfile,
  currentStep,
  decommissionReads,
  parseDefinition,
  planDecommission,
} from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';
import { eventually } from '../__testUtils__/eventually';
import { KINDS, refTo } from '../kubernetes/kinds';
import { waitFor } from '../process/waitFor';
import { readDatabaseExample } from '../seed/databaseExample';
import { borrowSandbox } from '../startSandbox';

jest.setTimeout(180_000);

let sandbox;
let client;
beforeAll(async () => {
  sandbox = await borrowSandbox({ seed: false, kubeconfigDelayMs: 100 });
  client = sandbox.kubernetes.client;
});
afterAll(() => sandbox?.stop());

const PROFILES = [
  ...BUILT_IN_PROFILES,
  buildProfile(
    parseDefinition(
      {
        id: 'database',
        schema: { xrd: 'databases.data.example.org' },
      },
      BUILT_IN_KINDS,
    ),
    readDatabaseExample().manifests[0],
    BUILT_IN_KINDS,
  ),
];
const ALL = ['Observe', 'Create', 'Update', 'Delete'];
const platform = { network: { ciliumLb: true }, security: { kyverno: true } };
const ON = DEFAULT_CATALOGUE.components.filter(({ id }) =>
  ['network.ciliumLb', 'security.kyverno'].includes(id),
);
const BUILD = {
  kubernetesVersion: 'v1.33.5+rke2r1',
  machinePools: [{ name: 'main' }],
};
const BUILT = { source: 'Rancher', rancher: BUILD, platform };

const orNothing = error => {
  if (error.status !== 404) throw error;
};

/** One resource, with a variable for its file. It notes all that the portal says on the way. */
class Subject {
  said = [];

  constructor(kind, name, spec) {
    this.name = name;
    this.profile = PROFILES.find(({ type }) => type.kind === kind);
    const { group, version } = this.profile.type;
    const type = { apiVersion: `${group}/${version}`, kind };
    this.ref = refTo(type, name, 'team-payments');
    this.file = { ...this.ref, spec };
  }

  async start(condition = 'True') {
    await client.apply(this.file);
    await waitFor(`${this.name} to settle`, async () =>
      (await client.get(this.ref)).status?.conditions?.some(
        ({ type, status }) => type === 'Ready' && status === condition,
      ),
    );
    return this;
  }

  async plan() {
    const situation = {
      ref: { target: 'fleet', profile: this.profile.id, ...this.ref.metadata },
      merged: this.file,
      live: await client.get(this.ref),
      pullRequests: [],
    };
    const bodies = await Promise.all(
      decommissionReads(situation, this.profile).map(({ path }) =>
        client.request(path).catch(orNothing),
      ),
    );
    return planDecommission(situation, this.profile, bodies);
  }

  /** Waits for the next step, and notes the effects of the modes that the portal would show. */
  async next(id, note = true) {
    return waitFor(`the next step of ${this.name}`, async () => {
      const { modes, preparations } = await this.plan();
      const mode = modes.find(each => each.id === id);
      const step = currentStep(mode.steps);
      const shown = this.file ? [mode] : modes;
      this.said.push(...(note ? shown : []).flatMap(({ effects }) => effects));
      return (
        step?.state !== 'syncing' && {
          patch: preparations[id].find(each => each.id === step?.id)?.patch,
        }
      );
    });
  }

  async merge(patch) {
    this.file = applyMergePatch(this.file, patch);
    await client.apply(this.file);
  }

  async removeFile() {
    this.labels = (await this.argoSecret())?.metadata.labels;
    this.file = undefined;
    this.said.push(...(await this.plan()).modes.flatMap(each => each.effects));
    await client.delete(this.ref);
  }

  async decommission(mode) {
    let step = await this.next(mode);
    while (step.patch) {
      await this.merge(step.patch);
      step = await this.next(mode);
    }
    await this.removeFile();
    await this.next(mode, false);
    await this.settle();
    await this.next(mode);
  }

  async settle() {
    await waitFor(`the parts of ${this.name} to go`, async () => {
      const kinds = [KINDS.object, KINDS.workspace];
      const parts = await Promise.all(kinds.map(kind => client.list(kind)));
      return !parts
        .flat()
        .some(({ metadata }) => metadata.name.startsWith(`${this.name}-`));
    });
  }

  argoSecret() {
    return client.get(refTo(KINDS.secret, `cluster-${this.name}`, 'argocd'));
  }

  /** What the statements come to. A fact that two of them disagree on has both values. */
  claims() {
    const text = this.said.map(each => `${each.subject}: ${each.text}`);
    const naming = (words, { title }) =>
      new RegExp(`Workloads: .*${words}[^.]*${title}`);
    const patterns = {
      address: [/Address: .* stays reserved/, /Address: .* is released/],
      dns: [/DNS: .* stays/, /DNS: .* is removed/],
      secret: [/Argo CD Secret: .* stays/, /Argo CD Secret: .* is deleted/],
      cluster: [
        /keep running|Left running|not deleted|not touched|goes on managing/,
        /is deleted in Rancher|is lost/,
      ],
      ...Object.fromEntries(
        ON.map(component => [
          component.key,
          [
            naming('goes on managing', component),
            naming('(deletes|unmanaged:|neither manage)', component),
          ],
        ]),
      ),
    };
    return Object.fromEntries(
      Object.entries(patterns).flatMap(([fact, [stays, goes]]) => {
        const values = [true, false].filter(value =>
          text.some(line => (value ? stays : goes).test(line)),
        );
        return values.length ? [[fact, values]] : [];
      }),
    );
  }

  async facts() {
    const { clusterbook, simulators } = sandbox;
    const secret = await this.argoSecret();
    const facts = {
      address: clusterbook.usage().some(pool => pool.holders.has(this.name)),
      dns: Boolean(clusterbook.dnsOf(this.name).fqdn),
      secret: Boolean(secret),
      cluster:
        !this.name.startsWith('built') ||
        simulators.rancher.rancher.clusters.has(this.name),
      ...Object.fromEntries(
        ON.map(({ key, label }) => [
          key,
          secret?.metadata.labels[label] === 'true',
        ]),
      ),
    };
    return Object.fromEntries(
      Object.entries(facts).map(([fact, value]) => [fact, [value]]),
    );
  }
}

/** @param stated - the facts on which the portal must have spoken */
async function expectTrue(subject, stated) {
  const claims = subject.claims();
  expect(Object.keys(claims).sort()).toEqual([...stated].sort());
  await eventually(async () =>
    expect(await subject.facts()).toMatchObject(claims),
  );
}

/** Each Secret and entry in Vault that the portal named stays or goes as it said. */
async function expectKubeconfig({ said }) {
  const { text } = said.find(({ subject }) => subject === 'Kubeconfig');
  const [, namespace, name] = /Secret (\S+)\/(\S+)/.exec(text);
  const entry = /entry (\S+) in Vault/.exec(text)?.[1];
  await eventually(async () =>
    expect({
      secret: Boolean(await client.get(refTo(KINDS.secret, name, namespace))),
      entry: sandbox.simulators.vault.vault.entries.has(entry),
    }).toEqual({
      secret: /^Neither|is not deleted/.test(text),
      entry: /^Neither|Vault is not/.test(text),
    }),
  );
}

const REGISTERED = ['address', 'dns', 'secret', 'cluster'];
const WITH_COMPONENTS = [...REGISTERED, 'ciliumLb', 'kyverno'];
const VAULT = { source: 'Vault', platform };
const enriching = name => ({ existingSecretRef: { name: `cluster-${name}` } });

it('does in each mode what it says, at every step and after the end', async () => {
  const cases = [
    ['ClusterRegistration', 'keep', { platform, managementPolicies: ALL }],
    ['ClusterRegistration', 'deregister', { platform }],
    ['Cluster', 'keep', VAULT],
    ['Cluster', 'deregister', VAULT],
    [
      'Cluster',
      'keep',
      { ...BUILT, rancher: { ...BUILD, destroyOnDelete: true } },
    ],
    ['Cluster', 'deregister', BUILT],
    ['Cluster', 'destroy', BUILT, REGISTERED],
    [
      'RancherCluster',
      'keep',
      { ...BUILD, destroyOnDelete: true },
      ['cluster'],
    ],
    ['RancherCluster', 'destroy', BUILD, ['cluster']],
  ];
  await Promise.all(
    cases.map(async ([kind, mode, spec, stated = WITH_COMPONENTS], index) => {
      const built = spec.rancher || kind === 'RancherCluster';
      const name = `${built ? 'built' : 'given'}-${mode}${index}`;
      const subject = await new Subject(kind, name, spec).start();
      await subject.decommission(mode);
      await expectTrue(subject, stated);
      if (kind !== 'RancherCluster') {
        await expectKubeconfig(subject);
      }
      expect(
        ON.map(({ label }) => subject.labels?.[label] ?? 'none').join(),
      ).toBe(
        kind === 'RancherCluster'
          ? 'none,none'
          : `${mode === 'keep'},${mode === 'keep'}`,
      );
    }),
  );
});

it('leaves the Secret that a cluster only enriched, less the operator’s keys', async () => {
  const name = 'existing';
  const spec = { source: 'ArgoCD', ...enriching(name) };
  const subject = await new Subject('Cluster', name, spec).start();
  await subject.decommission('deregister');
  await expectTrue(subject, ['address', 'dns', 'secret']);
  expect((await subject.argoSecret()).metadata.labels).toEqual({
    'argocd.argoproj.io/secret-type': 'cluster',
  });
});

it('does not say that components go on once deregistering has switched them off', async () => {
  const subject = new Subject('ClusterRegistration', 'torn', { platform });
  await subject.start();
  await subject.merge((await subject.next('deregister', false)).patch);
  await subject.next('deregister', false);
  await subject.decommission('keep');
  await expectTrue(subject, REGISTERED);
  expect(subject.said).toContainEqual({
    subject: 'Workloads',
    text: expect.stringMatching(/^No platform component is on.* stays off/),
  });
});

it('states what is set, in every mode, once the file was removed by hand', async () => {
  const spec = { platform, managementPolicies: ALL };
  const subject = await new Subject(
    'ClusterRegistration',
    'rash',
    spec,
  ).start();
  await subject.removeFile();
  await subject.settle();
  await expectTrue(subject, WITH_COMPONENTS);
  expect(subject.claims()).toMatchObject({ address: [true], secret: [false] });
});

it('claims nothing of a namesake’s registration or machines', async () => {
  const name = 'built-first';
  const first = await new Subject('ClusterRegistration', name, {}).start();
  const second = await new Subject('Cluster', name, BUILT).start('False');
  await waitFor(
    'the clash',
    async () => (await client.get(second.ref)).status.reason === 'NameTaken',
  );
  second.settle = async () => {};
  await second.decommission('destroy');
  expect(JSON.stringify(second.said)).not.toMatch(
    /is released|Secret.{0,40} is deleted|The cluster is deleted/,
  );
  expect(await first.facts()).toMatchObject({
    address: [true],
    secret: [true],
  });
});

it('says of another kind only what it knows, before and after', async () => {
  const spec = { engine: 'postgres', version: '16' };
  const subject = await new Subject('Database', 'orders', spec).start();
  const instances = () =>
    client.list({
      apiVersion: 'rds.aws.m.upbound.io/v1beta1',
      kind: 'Instance',
    });
  expect(await instances()).toHaveLength(1);
  await subject.decommission('delete');
  await eventually(async () => expect(await instances()).toEqual([]));
  expect(subject.said.slice(0, 2).map(({ text }) => text)).toEqual([
    expect.stringContaining('then deletes the Database'),
    expect.stringContaining('Expect all that it made to be deleted'),
  ]);
  expect(subject.said.at(-1).text).toBe(
    'The Database is neither in Git nor in the management cluster.',
  );
});
