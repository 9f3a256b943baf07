import { EntityProvider } from '@backstage/plugin-catalog-react';
import { kubernetesApiRef } from '@backstage/plugin-kubernetes-react';
import {
  ScaffolderFieldExtensions,
  useCustomFieldExtensions,
} from '@backstage/plugin-scaffolder-react';
import { TestApiProvider, renderInTestApp } from '@backstage/test-utils';
import { registrationProfile } from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';
import { act, fireEvent, screen, within } from '@testing-library/react';
import { readFileSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { clusterRegistrationApiRef } from './api/ClusterRegistrationApi';
import {
  EntityClusterDetailsContent,
  EntityClusterStatusCard,
  clusterRegistrationFields,
} from './plugin';
import { templateRouteRef } from './routes';

afterEach(() => jest.useRealTimers());

// The browser tests cover the new frontend system. These are the legacy one's exports.

it('gives the legacy scaffolder every field that the templates name', async () => {
  function FieldNames() {
    const fields = useCustomFieldExtensions(
      <ScaffolderFieldExtensions>
        {clusterRegistrationFields}
      </ScaffolderFieldExtensions>,
    );
    return (
      <ul>
        {fields.map(({ name }) => (
          <li key={name}>{name}</li>
        ))}
      </ul>
    );
  }
  await renderInTestApp(<FieldNames />);
  const folder = join(__dirname, '../../../templates');
  const templates = readdirSync(folder)
    .map(name => readFileSync(join(folder, name, 'template.yaml'), 'utf8'))
    .join('');
  const named = Array.from(
    templates.matchAll(/ui:field: (ClusterRegistration\w+)/g),
    match => match[1],
  );
  expect(
    screen
      .getAllByRole('listitem')
      .map(item => item.textContent)
      .sort(),
  ).toEqual([...new Set(named)].sort());
});

const pass = ms => act(() => jest.advanceTimersByTimeAsync(ms));
const failWith = (name, message) => () =>
  Promise.reject(Object.assign(new Error(message), { name }));

async function renderCard(
  annotation,
  getResource,
  proxy,
  Extension = EntityClusterStatusCard,
) {
  const entity = {
    kind: 'Component',
    metadata: {
      name: 'a',
      annotations: { 'cluster-registration/resource': annotation },
    },
  };
  await renderInTestApp(
    <TestApiProvider
      apis={[
        [
          clusterRegistrationApiRef,
          {
            getResource,
            pollResource: getResource,
            getResourceChain: getResource,
            getResourceHistory: failWith(
              'ServiceUnavailableError',
              'Git is down',
            ),
            createViewerToken: async () => ({
              token: 't',
              expiresInSeconds: 600,
            }),
          },
        ],
        [kubernetesApiRef, { proxy }],
      ]}
    >
      <EntityProvider entity={entity}>
        <Extension />
      </EntityProvider>
    </TestApiProvider>,
    { mountedRoutes: { '/create/:namespace/:templateName': templateRouteRef } },
  );
}

const record = {
  ref: { target: 't', profile: 'p', namespace: 'n', name: 'a' },
  kubernetes: { cluster: 'management', type: registrationProfile.type },
  statusRules: registrationProfile.status,
  evidence: { proposed: true, merged: false },
  unreachable: [],
  may: { change: true, decommission: false },
  argoCdUrl: 'https://argocd.example.org/applications/a',
  item: { pullRequest: { number: 3, url: 'https://git.example.org/pulls/3' } },
};

it.each([
  [
    'a malformed annotation',
    ['t/p/../a'],
    ['The entity names no resource', '"t/p/../a"'],
  ],
  [
    'an annotation with an unknown target',
    ['t/p/n/a', failWith('NotFoundError', 'no target t')],
    ['The portal does not serve this resource', 'no target t'],
  ],
  [
    'another team’s resource',
    ['t/p/n/a', failWith('NotAllowedError', 'not yours')],
    ['Access denied', 'not yours'],
  ],
  [
    'a backend that is down',
    ['t/p/n/a', failWith('TypeError', 'offline')],
    ['This cannot be loaded at the moment', 'offline'],
  ],
  [
    'what Git knows, though the proxy lacks the cluster',
    [
      't/p/n/a',
      async () => record,
      failWith('NotFoundError', 'no such cluster'),
    ],
    ['Proposed', 'Pull request #3', 'The management cluster is not configured'],
  ],
])(
  'explains %s on the card',
  async (_, given, texts) => {
    await renderCard(...given);
    for (const text of texts) {
      expect(
        await screen.findByText(text, {}, { timeout: 20_000 }),
      ).toBeTruthy();
    }
  },
  60_000,
);

it('links to Argo CD, and offers only what the caller may do', async () => {
  await renderCard(
    't/p/n/a',
    async () => record,
    () => new Promise(() => {}),
  );
  const href = async text =>
    (await screen.findByText(text)).closest('a').getAttribute('href');
  expect(await href('Argo CD')).toBe(record.argoCdUrl);
  expect(decodeURIComponent(await href('Change'))).toBe(
    '/create/default/change-cluster?formData={"resources":["t/p/n/a"]}',
  );
  expect(screen.queryByText('Decommission')).toBeNull();
}, 60_000);

it('marks the card stale through an outage, and empties it at a refusal', async () => {
  jest.useFakeTimers();
  const getResource = jest.fn(async () => record);
  await renderCard('t/p/n/a', getResource, () => new Promise(() => {}));
  await screen.findByText('Proposed');

  getResource.mockImplementation(failWith('TypeError', 'offline'));
  await pass(2_000);
  expect(screen.getByText('Proposed (stale)')).toBeTruthy();
  expect(screen.getByText('Pull request #3')).toBeTruthy();

  getResource.mockImplementation(failWith('NotAllowedError', 'not yours'));
  await pass(2_000);
  expect(screen.getByText('Access denied')).toBeTruthy();
  expect(screen.queryByText('Pull request #3')).toBeNull();
}, 60_000);

it('holds a long poll while the tab is visible, and pauses after an error', async () => {
  jest.useFakeTimers();
  let held;
  const version = number => ({
    ...record,
    version: `v${number}`,
    item: { pullRequest: { number, url: 'https://git.example.org' } },
  });
  const plain = jest.fn(async () => version(1));
  const get = (_, after, signal) =>
    signal
      ? new Promise((resolve, reject) => {
          held = { after, signal, resolve, reject };
        })
      : plain();
  await renderCard('t/p/n/a', get, () => new Promise(() => {}));
  await screen.findByText('Pull request #1');
  // React renders only between two of these.
  await pass(100);
  await pass(4_000);
  expect(held.after).toBe('v1');
  await act(async () => held.resolve(version(2)));
  expect(screen.getByText('Pull request #2')).toBeTruthy();
  await pass(50);
  expect(held.after).toBe('v2');
  expect(plain).toHaveBeenCalledTimes(1);

  await act(async () => held.reject(new TypeError('offline')));
  await pass(1_900);
  expect(screen.getByText('Proposed (stale)')).toBeTruthy();
  await pass(100);
  expect(screen.getByText('Proposed')).toBeTruthy();
  await pass(50);

  const last = held;
  expect(last).toMatchObject({ after: 'v1', signal: { aborted: false } });
  const visibility = jest.spyOn(document, 'visibilityState', 'get');
  const show = state => {
    visibility.mockReturnValue(state);
    fireEvent(document, new Event('visibilitychange'));
  };
  show('hidden');
  await pass(100);
  expect(last.signal.aborted).toBe(true);
  plain.mockClear();
  await pass(10_000);
  expect([held, plain.mock.calls]).toEqual([last, []]);
  show('visible');
  await pass(100);
  await pass(100);
  expect(held.signal.aborted).toBe(false);
  visibility.mockRestore();
}, 60_000);

describe('with Argo CD', () => {
  const application = (name, state, more = {}) => ({
    name,
    namespace: 'argocd',
    state,
    url: `https://argocd.example.org/applications/${name}`,
    children: [],
    ...more,
  });
  const component = (title, only) => ({
    ...only,
    id: title,
    title,
    applications: [only],
  });
  const message = '<b>0/1</b> replicas';
  const argoCd = {
    connection: 'reachable',
    components: [
      component(
        'Tekton',
        application('tekton', 'Healthy', {
          version: '1.2.0',
          children: [application('pipelines', 'Healthy')],
        }),
      ),
      component(
        'Kyverno',
        application('kyverno', 'Degraded', {
          message,
          children: [
            application('policies', 'Healthy'),
            application('webhook', 'Degraded', { message }),
          ],
        }),
      ),
    ],
    otherApplications: [application('by-hand', 'Progressing')],
  };
  async function show(evidence, more = {}) {
    const details = {
      features: [{ group: 'Security', items: ['Kyverno'] }],
      settings: [],
      prerequisites: [],
    };
    const get = async () => ({
      ...record,
      details,
      evidence: { ...record.evidence, ...evidence },
      ...more,
    });
    await renderCard('t/p/n/a', get, () => new Promise(() => {}));
    await screen.findByText('Pull request #3', {}, { timeout: 20_000 });
  }
  const section = name => within(screen.getByLabelText(name));
  const lines = name =>
    [...screen.getByLabelText(name).querySelectorAll('li > :first-child')].map(
      line =>
        line.textContent
          .replace(/, Opens in a new window/, '')
          .replace(/\s+/g, ' '),
    );

  it('puts what is broken first, with its reason once, and folds what is healthy', async () => {
    await show({ argoCd });
    expect(lines('Components')).toEqual([
      'Kyverno Degraded',
      'webhook Degraded',
      'policies Healthy',
      'Tekton 1.2.0 Healthy',
    ]);
    expect(screen.getByText(message).closest('li').textContent).toMatch(
      /^webhook/,
    );
    expect(screen.getByText('Kyverno').closest('a').href).toMatch(/\/kyverno$/);
    expect(screen.getByText('Argo CD reaches the cluster.')).toBeTruthy();
    expect(lines('Other Applications')).toEqual(['by-hand Progressing']);
    fireEvent.click(screen.getByLabelText('Applications of Tekton'));
    expect(lines('Components')).toContain('pipelines Healthy');
  }, 60_000);

  it('says once why the cluster is not reached', async () => {
    const unknown = application('kyverno', 'Unknown', { message: 'refused' });
    await show({
      argoCd: {
        ...argoCd,
        connection: 'unreachable',
        message: 'refused',
        components: [component('Kyverno', unknown)],
      },
    });
    expect(
      screen.getByText('refused').closest('[role=alert]').textContent,
    ).toContain('Argo CD does not reach the cluster.');
  }, 60_000);

  it('takes it for no fault that a proposed cluster has no Applications', async () => {
    const missing = {
      id: 'k',
      title: 'Kyverno',
      state: 'Missing',
      applications: [],
    };
    await show({
      argoCd: {
        connection: 'unknown',
        components: [missing],
        otherApplications: [],
      },
    });
    expect(screen.getByLabelText('Components').textContent).toMatch(
      /^ComponentsArgo CD installs these once the cluster is registered.\s*Kyverno\s*Missing$/,
    );
  }, 60_000);

  it('marks the states as old in an outage', async () => {
    await show({ argoCd, argoCdUnread: 'unreachable' });
    expect(section('Components').getByText(/may be out of date/)).toBeTruthy();
    expect(screen.queryByText('Argo CD reaches the cluster.')).toBeNull();
  }, 60_000);

  it('lists the components as not checked where Argo CD is not read', async () => {
    await show({ argoCdUnread: 'forbidden' });
    expect(
      screen.getByText('Components are not checked.').parentElement.textContent,
    ).toContain('may not read');
    expect(screen.getByText('Kyverno')).toBeTruthy();
    expect(screen.queryByLabelText('Access')).toBeNull();
  }, 60_000);

  it('shows the ways in', async () => {
    const access = [
      { title: 'API', type: 'address', value: 'https://a.example.org:6443' },
      { title: 'Sign in', type: 'command', value: "login 'a b'" },
      { title: 'Grafana', type: 'link', value: 'https://g.example.org/a' },
    ];
    const writeText = jest.fn();
    Object.assign(window.navigator, { clipboard: { writeText } });
    await show({}, { access });
    for (const label of ['Copy API', 'Copy Sign in']) {
      await act(async () => section('Access').getByLabelText(label).click());
    }
    expect(writeText.mock.calls).toEqual([
      [access[0].value],
      [access[1].value],
    ]);
    const links = screen.getByLabelText('Access').querySelectorAll('a');
    expect([...links].map(({ href }) => href)).toEqual([access[2].value]);
  }, 60_000);
});

it('tells on the tab what could not be read from what is not there', async () => {
  const part = (name, outcome) => ({ kind: 'Object', name, outcome });
  const root = {
    ...part('a', 'found'),
    conditions: [],
    events: { outcome: 'forbidden' },
    children: [part('b', 'absent'), part('c', 'forbidden')],
  };
  const get = async () => ({ root });
  await renderCard('t/p/n/a', get, undefined, EntityClusterDetailsContent);
  for (const text of [
    'The portal’s account may not read its events.',
    'It does not exist in the management cluster.',
    'The portal’s account may not read it.',
    'Git is down',
  ]) {
    expect(await screen.findByText(text, {}, { timeout: 20_000 })).toBeTruthy();
  }
  expect(screen.queryByText(/no history to show/)).toBeNull();
}, 60_000);
