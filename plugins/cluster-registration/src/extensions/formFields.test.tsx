/* eslint jest/expect-expect: [warn, { assertFunctionNames: [expect, expectSpec] }] */
import { SecretsContextProvider } from '@backstage/plugin-scaffolder-react';
import { Stepper } from '@backstage/plugin-scaffolder-react/alpha';
import { TestApiProvider, renderInTestApp } from '@backstage/test-utils';
import {
  BUILT_IN_KINDS,
  buildProfile,
  parseDefinition,
  readYaml,
  registrationComponents,
  resolveCatalogue,
} from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';
import { StylesProvider } from '@material-ui/core/styles';
import {
  act,
  configure,
  fireEvent,
  screen,
  waitFor,
} from '@testing-library/react';
import cloneDeep from 'lodash/cloneDeep';
import { FakeBackend, readFromCheckout } from '../__testUtils__/FakeBackend';
import { clusterRegistrationApiRef } from '../api/ClusterRegistrationApi';
import { formEditorsApiRef } from '../api/formEditorsApiRef';
import { BUILT_IN_EDITORS } from '../kinds/builtInEditors';
import { FORM_FIELDS } from './formFields';

// The shipped templates, in the scaffolder's own stepper.

const mockRendered = jest.fn();
jest.mock('../form/Option', () => {
  const actual = jest.requireActual('../form/Option');
  function Option(props) {
    mockRendered(props.title);
    return <actual.Option {...props} />;
  }
  return { ...actual, Option };
});

jest.setTimeout(120_000);
configure({
  asyncUtilTimeout: 30_000,
  // By default, each attempt of a wait prints the page.
  getElementError: message => new Error(message),
});

let backend: FakeBackend;
const onCreate = jest.fn();

beforeEach(() => {
  backend = new FakeBackend();
  onCreate.mockClear();
  window.scrollTo = () => {};
  Element.prototype.scrollIntoView = () => {};
});

async function open(template: string, linked: object = {}) {
  const { parameters, presentation } = readFromCheckout(
    `templates/${template}/template.yaml`,
  ).spec;
  const steps = parameters.map(schema => ({ title: schema.title, schema }));
  await renderInTestApp(
    <TestApiProvider
      apis={[
        [clusterRegistrationApiRef, backend.client],
        [formEditorsApiRef, { editors: BUILT_IN_EDITORS }],
      ]}
    >
      <SecretsContextProvider>
        <StylesProvider disableGeneration>
          <Stepper
            manifest={{ steps, presentation }}
            extensions={FORM_FIELDS}
            initialState={linked}
            onCreate={onCreate}
          />
        </StylesProvider>
      </SecretsContextProvider>
    </TestApiProvider>,
  );
}

// The queries by role and by label take most of a test's time on a page of this size.
const find = (selector, text = /^/) =>
  waitFor(() => {
    const found = [...document.querySelectorAll(selector)].find(
      ({ textContent }) => textContent.match(text),
    );
    if (!found) {
      throw new Error(`There is no ${selector} with ${text}.`);
    }
    return found;
  });
const named = name => find(`[aria-label="${name}"]`);
async function field(text) {
  const label = await find('label', text);
  return document.getElementById(label.htmlFor) ?? label.control;
}
const click = async (selector, text) => {
  const element = await find(selector, text);
  await act(async () => fireEvent.click(element));
};
const choose = title => click(`[aria-label="${title}"]`);
const type = async (label, value) => {
  const input = await field(label);
  await act(async () => fireEvent.change(input, { target: { value } }));
};
const press = text => click('button', text);
const see = text =>
  waitFor(() => expect(document.body.textContent).toMatch(text));
const outcomeOf = name =>
  screen.getByText(name, { selector: 'td' }).nextSibling.textContent;

async function select(label, item) {
  fireEvent.mouseDown(await field(label));
  await click('[role=option]', item);
}

async function pick(label, name) {
  const input = await field(label);
  act(() => input.focus());
  await type(label, name);
  await click('[role=option]', name);
}

const previewed = () =>
  readYaml(document.querySelector('[aria-label="the YAML"]').textContent)
    .documents[0].value;
const expectSpec = spec =>
  waitFor(() => expect(previewed().spec).toEqual(spec));

/** What the template's action is given. */
async function submit() {
  await press('Review');
  await press('Open pull request');
  await waitFor(() => expect(onCreate).toHaveBeenCalledTimes(1));
  return onCreate.mock.calls[0][0];
}

async function identify(name, owner = 'payments') {
  await type(/^Name\W*$/, name);
  await select(/^Owner/, owner);
  await press('Next');
  await waitFor(() => expect(previewed().metadata.name).toBe(name));
}

async function start(template, name, linked = {}) {
  await open(template, linked);
  await identify(name);
}

const teamSecret = name => ({
  name: `team-payments.payments.${name}.kubeconfig`,
});

describe('the form that registers a cluster', () => {
  it('stops at a wrong name, and when the backend cannot be asked', async () => {
    await open('register-cluster', { name: 'Edge_1', owner: 'payments' });
    await see('"Edge_1" is not a valid name');
    await press('Next');
    await see("'Name' needs a fix");

    backend.down = true;
    await type(/^Name\W*$/, 'edge-1');
    expect(screen.getByText(/needs a fix/).closest('[hidden]')).not.toBeNull();
    await press('Next');
    await see("'Name' could not be checked. Failed to fetch");
    expect(screen.queryByText('What will be committed')).toBeNull();
  });

  it('names an unknown toggle in a link that fills it in, and can remove it', async () => {
    await open('register-cluster', {
      name: 'linked',
      owner: 'payments',
      spec: { platform: { cicd: { tekon: true } } },
    });
    expect((await field(/^Owner/)).textContent).toBe('payments');
    await press('Next');
    await named('Tekton');
    await press('Review');
    await see(
      /needs a fix\. spec\.platform\.cicd\.tekon.*Did you mean "tekton"/,
    );
    await press('Remove it');
    await expectSpec({ kubeconfigSecretRef: teamSecret('linked') });
  });

  it('replaces the last preset’s choices with a new one’s, and keeps other answers', async () => {
    await start('register-cluster', 'presets');
    await choose('It needs no address');
    await choose('Local kind cluster');
    await choose('Kyverno');
    await waitFor(() =>
      expect(previewed().spec).toMatchObject({
        clusterType: 'kind',
        platform: { security: { kyverno: true } },
      }),
    );
    await choose('Build and deliver');
    await expectSpec({
      kubeconfigSecretRef: teamSecret('presets'),
      network: { skipReservation: true },
      labels: { env: 'dev' },
      platform: {
        cicd: { argoRollouts: true, tekton: true },
        storage: { openebs: true },
      },
    });
  });

  it('keeps the chosen subnet and the typed labels under a preset', async () => {
    const typed = { network: { key: '10.31.104' }, labels: { team: 'a' } };
    await start('register-cluster', 'preset-keeps', { spec: typed });
    await choose('Short-lived');
    await waitFor(() =>
      expect(previewed().spec).toMatchObject({
        ...typed,
        network: { ...typed.network, releaseOnDelete: true },
      }),
    );
    await choose('Build and deliver');
    await expectSpec({
      ...typed,
      labels: { env: 'dev', team: 'a' },
      kubeconfigSecretRef: expect.anything(),
      platform: expect.anything(),
    });
  });

  it('keeps a typed Secret’s name, and moves it to the new owner’s namespace', async () => {
    await start('register-cluster', 'first');
    await choose('In another Secret');
    await press('Back');
    await identify('second');
    await waitFor(async () =>
      expect((await field(/^Name\W*$/)).value).toBe('second'),
    );
    await type(/^Name\W*$/, 'typed');
    await press('Back');
    await identify('third', 'platform');
    await expectSpec({
      kubeconfigSecretRef: { name: 'typed', namespace: 'team-platform' },
    });
  });
});

describe('the forms of the other kinds', () => {
  it('lets a Secret’s name that it filled in follow a Cluster’s', async () => {
    await start('create-cluster', 'first');
    await choose('Argo CD has it already');
    await press('Back');
    await identify('second');
    await expectSpec({
      source: 'ArgoCD',
      existingSecretRef: { name: 'cluster-second' },
    });
  });

  it('keeps the ticks and the counts through a look at other answers', async () => {
    await start('create-cluster', 'looks');
    await choose('Kyverno');
    await type(/^Machines$/, '5');
    await choose('Machines that I have');
    await choose('New virtual machines');
    const { spec } = previewed();
    await choose('Argo CD has it already');
    await choose('It runs already');
    expect(previewed().spec.platform).toEqual(spec.platform);
    await choose('Build a new one');
    await expectSpec(spec);
    expect(spec.rancher.machinePools[0].quantity).toBe(5);
  });

  it('starts a RancherCluster with the first version on offer, and drops the pools for one’s own machines', async () => {
    await start('create-rancher-cluster', 'lab');
    await expectSpec({
      kubernetesVersion: 'v1.33.5+rke2r1',
      machinePools: [expect.objectContaining({ name: 'main', quantity: 3 })],
    });
    await choose('Machines that I have');
    expect(await submit()).toMatchObject({
      name: 'lab',
      owner: 'group:default/payments',
      namespace: 'team-payments',
      profile: 'rancher-cluster',
    });
    expect(onCreate.mock.calls[0][0].spec).toEqual({
      kubernetesVersion: 'v1.33.5+rke2r1',
    });
  });

  it('drops the variables that a Cluster API cluster’s new class lacks', async () => {
    const object = properties => ({ type: 'object', properties });
    const text = { type: 'string' };
    const value = { 'x-kubernetes-preserve-unknown-fields': true };
    const topology = object({
      classRef: object({ name: text, namespace: text }),
      variables: { type: 'array', items: object({ name: text, value }) },
    });
    const definition = parseDefinition(
      {
        id: 'capi',
        schema: { crd: 'clusters.cluster.x-k8s.io' },
        code: 'cluster-api-cluster',
        fields: {
          'spec.topology.classRef': { hidden: true },
          'spec.topology.variables': { hidden: true },
        },
      },
      BUILT_IN_KINDS,
    );
    const openAPIV3Schema = object({ spec: object({ topology }) });
    backend.profiles.push(
      buildProfile(
        definition,
        {
          apiVersion: 'apiextensions.k8s.io/v1',
          kind: 'CustomResourceDefinition',
          metadata: { name: 'clusters.cluster.x-k8s.io' },
          spec: {
            group: 'cluster.x-k8s.io',
            names: { kind: 'Cluster', plural: 'clusters' },
            scope: 'Namespaced',
            versions: [
              {
                name: 'v1beta2',
                served: true,
                storage: true,
                schema: { openAPIV3Schema },
              },
            ],
          },
        },
        BUILT_IN_KINDS,
      ),
    );
    const clusterClass = (name, namespace, variables) => ({
      metadata: { name, namespace },
      status: {
        variables: variables.map(each => ({
          name: each,
          definitions: [{ required: true, schema: { openAPIV3Schema: text } }],
        })),
      },
    });
    backend.related.splice(
      0,
      Infinity,
      clusterClass('large', 'team-platform', ['registry', 'zone']),
      clusterClass('small', 'team-payments', ['zone']),
    );

    await start('register-cluster', 'workload', { profile: 'capi' });
    await choose('large');
    await type(/^Registry/, 'images');
    await type(/^Zone/, 'west');
    const zone = { name: 'zone', value: 'west' };
    await expectSpec({
      topology: {
        classRef: { name: 'large', namespace: 'team-platform' },
        variables: [{ name: 'registry', value: 'images' }, zone],
      },
    });
    await choose('small');
    await expectSpec({
      topology: { classRef: { name: 'small' }, variables: [zone] },
    });
  });
});

describe('components from a catalogue', () => {
  const widgets = {
    title: 'Widgets',
    label: 'widgets',
    components: {
      mesh: {
        label: 'enable_mesh',
        title: 'Mesh',
        requires: ['widgets.certs'],
      },
      certs: { label: 'enable_certs', title: 'Certs' },
      proxy: {
        label: 'enable_proxy',
        title: 'Proxy',
        excludes: ['widgets.mesh'],
      },
      old: { label: 'enable_old', title: 'Old', retired: 'Use Mesh.' },
    },
  };
  const settings = {
    replicas: {
      annotation: 'mesh_replicas',
      title: 'Replicas',
      type: 'integer',
      minimum: 1,
      readBy: ['widgets.mesh'],
      required: true,
    },
  };
  const overLabels = (groups, more = { settings }) => ({
    id: 'labelled',
    noun: 'cluster',
    type: {
      group: 'example.org',
      version: 'v1',
      kind: 'Member',
      plural: 'members',
      namespaced: true,
    },
    schema: {
      type: 'object',
      properties: {
        apiVersion: { type: 'string' },
        kind: { type: 'string' },
        metadata: {
          type: 'object',
          'x-kubernetes-preserve-unknown-fields': true,
        },
        spec: { type: 'object', properties: { paused: { type: 'boolean' } } },
      },
    },
    presets: [
      {
        id: 'secure',
        title: 'Secure',
        spec: {},
        labels: { widgets: 'true', enable_certs: 'true', tier: 'gold' },
      },
    ],
    entity: { type: 'member' },
    nameScopes: [],
    status: { facts: [], healthy: [], diagnoses: [] },
    components: {
      catalogue: resolveCatalogue({ groups, ...more }),
      labels: ['metadata', 'labels'],
      annotations: ['metadata', 'annotations'],
    },
  });
  const expectLabels = labels =>
    waitFor(() => expect(previewed().metadata.labels).toEqual(labels));
  const fill = async (name, value) => {
    const input = await named(name);
    await act(async () => fireEvent.change(input, { target: { value } }));
  };
  const linked = { profile: 'labelled' };
  const secure = { widgets: 'true', enable_certs: 'true' };

  beforeEach(() => backend.profiles.push(overLabels({ widgets })));

  it('switches labels, asks for typed settings, and reviews the other labels', async () => {
    await start('register-cluster', 'member', linked);
    expect(document.querySelector('[aria-label=Old]')).toBeNull();
    await choose('Mesh');
    await expectLabels({ ...secure, enable_mesh: 'true' });
    await type(/^Replicas/, '0');
    await see(/Must be at least 1/);
    await type(/^Replicas/, '3');

    // The clash shows at the tick that made it, and a setting outlasts its component.
    await choose('Proxy');
    expect((await named('Proxy')).getAttribute('aria-invalid')).toBe('true');
    await press('Turn off Mesh');
    expect(document.activeElement).toBe(await named('Proxy'));
    await waitFor(() =>
      expect(previewed().metadata.annotations.mesh_replicas).toBeUndefined(),
    );
    await choose('Proxy');
    await choose('Mesh');
    await waitFor(() =>
      expect(previewed().metadata.annotations.mesh_replicas).toBe('3'),
    );

    await click('[role=button]', 'Labels and annotations');
    await press('Add to cluster labels');
    await fill('Cluster labels: key 1', 'enable_mesh');
    await see('The components above set this.');
    await fill('Cluster labels: key 1', ' env ');
    fireEvent.blur(await named('Cluster labels: key 1'));
    await fill('Cluster labels: value 1', 'dev');
    await expectLabels({ ...secure, enable_mesh: 'true', env: 'dev' });

    await choose('Secure');
    await expectLabels({ ...secure, env: 'dev', tier: 'gold' });
    await fill('Cluster labels: value 1', 'prod');
    const values = await submit();
    expect(values.labels).toEqual({ tier: 'prod', env: 'dev' });
    expect(values.summary.labels).toEqual(['env: dev', 'tier: prod']);
  });

  it('names the ticks that another target does not offer', async () => {
    const { certs } = widgets.components;
    backend.otherTargets.set(
      'Edge',
      overLabels({ widgets: { ...widgets, components: { certs } } }, {}),
    );
    await start('register-cluster', 'moved', { ...linked, target: 'fleet' });
    await choose('Proxy');
    await choose('Certs');
    await press('Back');
    await select(/^Target/, 'Edge');
    await press('Next');
    await see('Edge does not offer Proxy');
    expect((await named('Certs')).checked).toBe(true);
    await press('Leave it out');
    await expectLabels(secure);
  });

  it('takes a new catalogue into an open form, and renders one of 200 options for a tick', async () => {
    await start('register-cluster', 'many', linked);
    const group = g => ({
      components: Object.fromEntries(
        Array.from({ length: 20 }, (_, n) => [
          `c${n}`,
          { label: `c-${g}-${n}`, title: `Part ${g}.${n}` },
        ]),
      ),
    });
    const groups = Object.fromEntries(
      Array.from({ length: 10 }, (_, g) => [`g${g}`, group(g)]),
    );
    backend.profiles.splice(-1, 1, overLabels(groups, {}));
    await act(async () => window.dispatchEvent(new Event('focus')));
    await type('Find a component', 'part 7.1');
    await named('Part 7.19');
    expect(document.querySelector('[aria-label="Part 7.2"]')).toBeNull();

    mockRendered.mockClear();
    await choose('Part 7.12');
    await expectLabels({ 'c-7-12': 'true' });
    const titles = mockRendered.mock.calls.flat();
    expect(titles.filter(title => title.startsWith('Part'))).toEqual([
      'Part 7.12',
    ]);
  });

  it('switches a retired one off, on one cluster and on many', async () => {
    const labels = { widgets: 'true', enable_old: 'true' };
    const one = backend.commit('labelled', 'one', {}, { labels });
    backend.commit('labelled', 'two', {});
    await open('change-cluster', { resources: [one] });
    await see('No longer offered. Use Mesh.');
    await choose('Old');
    await see(/- +enable_old/);
    expect((await named('Old')).checked).toBe(false);

    await pick(/^Clusters/, 'two');
    await pick('Add a component or field', 'Old');
    await pick('Add a component or field', 'Certs');
    await waitFor(() =>
      expect(JSON.parse(backend.received.findLast(Boolean)).patch).toEqual({
        components: { 'widgets.old': false, 'widgets.certs': true },
      }),
    );
    await waitFor(() => expect(outcomeOf('two')).toBe('Changed'));
  });

  it('offers only the values of a list that the other answers allow', async () => {
    backend.profiles.at(-1).schema.properties.spec = {
      type: 'object',
      properties: {
        engine: { type: 'string', enum: ['postgres', 'mysql'] },
        version: { type: 'string', enum: ['16', '17', '8.4'] },
      },
      'x-kubernetes-validations': [
        {
          rule: "!has(self.version) || (self.engine == 'mysql') == (self.version == '8.4')",
          fieldPath: '.version',
        },
      ],
    };
    await start('register-cluster', 'db', {
      ...linked,
      spec: { engine: 'mysql' },
    });
    fireEvent.mouseDown(await field(/^Version/));
    await find('[role=option]');
    expect(
      [...document.querySelectorAll('[role=option]')].map(
        each => each.textContent,
      ),
    ).toEqual(['Not set', '8.4']);
  });

  it('leads to the subnet when a component lacks an address', async () => {
    backend.related[0] = cloneDeep(backend.related[0]);
    delete backend.related[0].data.network;
    await start('register-cluster', 'kind-1', {
      spec: { clusterType: 'kind' },
    });
    await choose('Load balancer');
    await press('Choose a subnet');
    expect(document.activeElement.name).toBe('subnet');
  });

  it('shows a component as on when a plain label selects it', async () => {
    const components = registrationComponents(
      resolveCatalogue({ groups: { widgets } }),
    );
    backend.profiles[0] = { ...backend.profiles[0], components };
    await start('register-cluster', 'plain', { spec: { labels: secure } });
    await see('It is on through the cluster’s labels.');
    expect((await named('Certs')).checked).toBe(true);
    await choose('Certs');
    await waitFor(() =>
      expect(previewed().spec.labels).toEqual({ widgets: 'true' }),
    );
  });
});

const rancherCluster = name =>
  backend.commit('rancher-cluster', name, {
    kubernetesVersion: 'v1.33.5+rke2r1',
    machinePools: [{ name: 'main', role: 'All', quantity: 3 }],
  });

describe('the form that changes', () => {
  const registration = (name, on) =>
    backend.commit('cluster-registration', name, {
      platform: { network: { ciliumLb: on }, security: { kyverno: on } },
    });

  it('sends one cluster’s patch with what was seen, once its deletions are confirmed', async () => {
    const resource = registration('one', true);
    await open('change-cluster', { resources: [resource] });
    await see('Nothing has changed yet.');
    await choose('Load balancer');
    await see(/\+ +ciliumLb: false/);
    await press('Review');
    await see('needs your confirmation');
    await choose('Yes, delete them');
    expect((await submit()).change).toMatchObject({
      patch: { spec: { platform: { network: { ciliumLb: false } } } },
      seen: { [resource]: { 'spec.platform.network.ciliumLb': true } },
      confirm: true,
      previewDigest: 'digest',
    });
  });

  it('F1: drops what was typed for a component that is off, and keeps what Git has', async () => {
    const resource = backend.commit('cluster-registration', 'files', {
      platform: {
        storage: { nfsCsiInstall: true, nfsCsiStorageclasses: true },
      },
      settings: { nfs: { server: 'old', share: '/data' } },
    });
    await open('change-cluster', { resources: [resource] });
    await type(/^NFS server/, 'new');
    await see(/\+ +server: new/);
    await choose('NFS StorageClass');
    await see(/\+ +nfsCsiStorageclasses: false/);
    expect(document.body.textContent).not.toMatch(/[+-] +server:/);
  });

  it('shows what becomes of each of many, and leaves out the refused only when told', async () => {
    const tooLong = 'a-name-that-is-too-long-for-kyverno';
    registration('off', false);
    registration('on', true);
    registration(tooLong, false);
    backend.down = true;
    await open('change-cluster', { filter: { search: 'o' } });
    await see('Failed to fetch');
    backend.down = false;
    await see('Everything that matches search: o');
    await pick('Add a component or field', 'Kyverno');
    await waitFor(() => expect(outcomeOf('off')).toBe('Changed'));
    expect(outcomeOf('on')).toBe('Already so');
    expect(outcomeOf(tooLong)).toBe('Refused');
    await press('Review');
    await see('1 of 3 cannot be changed');

    await choose('Go ahead without the refused ones');
    await type('Wave size', '2.5');
    await see('Give a whole number from 1');
    await type('Wave size', '5');
    await waitFor(() => expect(screen.queryByTestId('progress')).toBeNull());
    expect((await submit()).change).toMatchObject({
      patch: { components: { 'security.kyverno': true } },
      skipRefused: true,
      waveSize: 5,
    });
  });

  it('keeps a pick that comes just as the first cluster’s editor appears', async () => {
    const [one, two] = ['one', 'two'].map(name => registration(name, false));
    let release;
    const released = new Promise(resolve => (release = resolve));
    const read = backend.client.getChangeSubject.bind(backend.client);
    backend.client.getChangeSubject = (...args) =>
      released.then(() => read(...args));
    await open('change-cluster', { resources: [one] });
    const input = await field(/^Clusters/);
    act(() => input.focus());
    await type(/^Clusters/, 'two');
    const option = await find('[role=option]', 'two');

    // Without `act`, which would first let React finish what it has put off.
    const observer = new MutationObserver(() => {
      if (document.body.textContent.includes('Nothing has changed yet.')) {
        observer.disconnect();
        queueMicrotask(() => option.click());
      }
    });
    observer.observe(document.body, { childList: true, subtree: true });
    release();
    await waitFor(() => expect(outcomeOf('two')).toBe('Already so'));
    expect(backend.received.join()).toContain(JSON.stringify([one, two]));
  });

  it('offers only the versions that a cluster can take', async () => {
    backend.related[0] = cloneDeep(backend.related[0]);
    backend.related[0].data.rancher.kubernetesVersions.push(
      'v1.32.1+rke2r1',
      'v1.34.1+rke2r1',
    );
    await open('change-cluster', { resources: [rancherCluster('upgraded')] });
    await named('1.34.1, RKE2');
    expect(
      [...document.querySelectorAll('[name=kubernetes-version]')].map(each =>
        each.getAttribute('aria-label'),
      ),
    ).toEqual(['1.33.5, RKE2', '1.34.1, RKE2']);
  });

  it('starts another cluster in the picker with nothing of the last', async () => {
    const one = rancherCluster('picked-one');
    rancherCluster('picked-two');
    await open('change-cluster', { resources: [one] });
    await type(/^Machines$/, '5');
    await find('[aria-label^="the diff"]');
    await pick(/^Clusters/, 'picked-two');
    await waitFor(() => expect(outcomeOf('picked-two')).toBe('Already so'));
    fireEvent.keyUp(
      screen.getByText('picked-one', { selector: 'span' }).parentElement,
      { key: 'Delete' },
    );
    await see('Nothing has changed yet.');
  });
});

describe('the form that decommissions', () => {
  const destroy = () => field(/destroy/i);

  it('needs a choice and the typed name, whatever a link says, and sends the digest of what it showed', async () => {
    const resource = rancherCluster('old');
    await open('decommission-cluster', { resource, confirm: 'old' });
    await see('What should become of old?');
    await press('Review');
    await see('First choose what should become of it.');
    fireEvent.click(await destroy());
    expect((await field('Type old to go ahead')).value).toBe('');
    await press('Review');
    await see('does not match. Type old.');
    await type('Type old to go ahead', 'old');
    expect(await submit()).toMatchObject({
      resource,
      mode: 'destroy',
      confirm: 'old',
      summary: { previewDigest: 'digest of destroy' },
    });
  });

  it('starts another cluster in the picker with nothing of the last', async () => {
    const resource = rancherCluster('picked-one');
    rancherCluster('picked-two');
    await open('decommission-cluster', { resource });
    fireEvent.click(await destroy());
    await type('Type picked-one to go ahead', 'picked-one');
    await pick(/^Resource/, 'picked-two');
    await see('What should become of picked-two?');
    expect((await destroy()).checked).toBe(false);
    fireEvent.click(await destroy());
    expect((await field('Type picked-two to go ahead')).value).toBe('');
  });
});

describe('the form that imports', () => {
  it('needs a cluster and its differences accepted, and keeps a Secret’s data in the browser', async () => {
    backend.unmanaged.set('web', {
      apiVersion: 'clusterbook.stuttgart-things.com/v1alpha1',
      kind: 'ClusterbookCluster',
      metadata: { name: 'web' },
      spec: {
        clusterName: 'web',
        networkKey: '10.31.104',
        providerConfigRef: { name: 'default' },
        kubeconfigSecretRef: { name: 'web', namespace: 'argocd' },
        labels: { 'security-platform': 'true' },
      },
    });
    await open('import-clusters');
    await field(/^Owner/);
    await press('Next');
    await see(/Clusters.* must /);
    fireEvent.click(await field(/^web/));
    await press('Next');
    await see('kyverno: true');

    await click('button, [role=button]', 'Older labels');
    const secret = name =>
      JSON.stringify({
        kind: 'Secret',
        metadata: { name, labels: { 'security-platform/kyverno': 'false' } },
        data: { config: 'c2VjcmV0' },
      });
    await type('Paste its output', secret('cluster-other'));
    await see('That holds no Secret named cluster-web.');
    await type('Paste its output', secret('cluster-web'));
    await waitFor(async () =>
      expect((await named('web.yaml')).textContent).not.toContain('kyverno'),
    );

    await press('Review');
    await see('accept the differences of web');
    fireEvent.click(await field('Import web with these differences'));
    const values = await submit();
    expect(values).toMatchObject({
      names: ['web'],
      owner: 'group:default/payments',
      secrets: [{ name: 'cluster-web' }],
      previewDigest: 'digest of web',
    });
    expect(JSON.stringify([values, backend.received])).not.toContain(
      'c2VjcmV0',
    );
  });
});
