import { EntityProvider } from '@backstage/plugin-catalog-react';
import { kubernetesApiRef } from '@backstage/plugin-kubernetes-react';
import {
  ScaffolderFieldExtensions,
  useCustomFieldExtensions,
} from '@backstage/plugin-scaffolder-react';
import { TestApiProvider, renderInTestApp } from '@backstage/test-utils';
import { registrationProfile } from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';
import { act, screen, waitFor } from '@testing-library/react';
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

it('polls slowly while the watch shows a settled resource, and at once when that ends', async () => {
  jest.useFakeTimers();
  const live = status => ({
    metadata: { name: 'a', resourceVersion: status },
    status: { conditions: [{ type: 'Ready', status }] },
  });
  const getResource = jest.fn(async () => ({
    ...record,
    statusRules: { facts: [], healthy: ['Ready'], diagnoses: [] },
    evidence: { proposed: false, merged: true },
    summary: { phase: 'Ready' },
    live: live('True'),
  }));
  let events;
  const proxy = async ({ path }) =>
    new Response(
      path.includes('watch=')
        ? new ReadableStream({ start: stream => void (events = stream) })
        : JSON.stringify({
            metadata: { resourceVersion: '1' },
            items: [live('True')],
          }),
    );
  await renderCard('t/p/n/a', getResource, proxy);
  await waitFor(() => expect(events).toBeDefined(), { timeout: 20_000 });
  const send = (type, object) =>
    act(async () =>
      events.enqueue(Buffer.from(`${JSON.stringify({ type, object })}\n`)),
    );
  await send('MODIFIED', live('True'));

  getResource.mockClear();
  await pass(4_000);
  expect(getResource).toHaveBeenCalledTimes(0);
  await pass(1_000);
  expect(getResource).toHaveBeenCalledTimes(1);
  await send('MODIFIED', live('False'));
  expect(getResource).toHaveBeenCalledTimes(2);
  await pass(2_000);
  expect(getResource).toHaveBeenCalledTimes(3);
}, 60_000);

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
