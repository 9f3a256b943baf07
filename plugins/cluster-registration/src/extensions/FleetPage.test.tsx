import { entityRouteRef } from '@backstage/plugin-catalog-react';
import { TestApiProvider, renderInTestApp } from '@backstage/test-utils';
import { FLEET_FACETS } from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';
import {
  act,
  fireEvent,
  screen,
  waitFor,
  within,
} from '@testing-library/react';
import { clusterRegistrationApiRef } from '../api/ClusterRegistrationApi';
import { toCsv } from '../fleet/csv/toCsv';
import { ClusterFleetPage } from '../plugin';
import { fleetRouteRef } from '../routes';

// The browser tests cover the new frontend system's page, with clusters on it.

// The test app mounts the route, and must not find the extension a second time.
const Mounted = () => <ClusterFleetPage />;

const nothing =
  (outages = []) =>
  async () => ({
    items: [],
    total: 0,
    matching: 0,
    facets: Object.fromEntries(FLEET_FACETS.map(facet => [facet, []])),
    outages,
    unreadableFiles: [],
    unchecked: 0,
    complete: outages.length === 0,
  });

async function renderPage(listResources, query = '') {
  await renderInTestApp(
    <TestApiProvider
      apis={[
        [
          clusterRegistrationApiRef,
          {
            listResources,
            listUnmanaged: async () => ({ targets: [] }),
            getDoctorAccess: async () => ({ allowed: false }),
          },
        ],
      ]}
    >
      <Mounted />
    </TestApiProvider>,
    {
      routeEntries: [`/${query}`],
      mountedRoutes: {
        '/catalog/:namespace/:kind/:name': entityRouteRef,
        '/clusters': fleetRouteRef,
      },
    },
  );
}

const fleetOf = async (name, summary) => ({
  ...(await nothing()()),
  total: 60,
  matching: 60,
  items: [
    {
      ref: { target: 't', profile: 'p', namespace: 'n', name },
      entityRef: `resource:default/${name}`,
      summary: { facts: [], ...summary },
      components: [],
      labels: [],
      may: {},
    },
  ],
});
const failWith = name => () =>
  Promise.reject(Object.assign(new Error(name), { name }));
const pass = ms => act(() => jest.advanceTimersByTimeAsync(ms));

afterEach(() => jest.useRealTimers());

it.each([
  ['an empty fleet', nothing(), ['No clusters yet']],
  [
    'a fleet that was never read',
    nothing([{ source: 'kubernetes', name: 'lab' }]),
    [
      'The clusters are not known yet',
      /“lab” cannot be read. It has not been read since/,
    ],
  ],
  [
    'a cluster that only Git has told of',
    async () => ({
      ...(await fleetOf('edge', { phase: 'Merged', unread: true })),
      outages: [{ source: 'kubernetes', name: 'lab' }],
      complete: false,
    }),
    ['edge', 'Unknown'],
  ],
  [
    'a link with a wrong filter',
    () =>
      Promise.reject(
        Object.assign(new Error('There is no phase "Done".'), {
          name: 'InputError',
        }),
      ),
    ['There is no phase "Done".', 'Clear filters'],
  ],
])(
  'explains %s',
  async (title, listResources, texts) => {
    await renderPage(listResources);
    for (const text of texts) {
      expect(
        await screen.findByText(text, {}, { timeout: 40_000 }),
      ).toBeTruthy();
    }
    expect(Boolean(screen.queryByText('No clusters yet'))).toBe(
      title === 'an empty fleet',
    );
  },
  60_000,
);

it('marks its rows through an outage, and drops them at a refusal', async () => {
  jest.useFakeTimers();
  const list = jest.fn(() => fleetOf('edge', { phase: 'Ready' }));
  await renderPage(list);
  await screen.findByText('edge');

  list.mockImplementation(failWith('TypeError'));
  await pass(2_000);
  expect(screen.getByText('This page is out of date')).toBeTruthy();
  expect(screen.getByText('edge').closest('tr').textContent).toContain(
    'Ready (last known)',
  );

  list.mockImplementation(failWith('NotAllowedError'));
  await pass(2_000);
  expect(screen.getByText('The clusters cannot be loaded')).toBeTruthy();
  expect(screen.queryByText('edge')).toBeNull();
}, 60_000);

it('keeps the search box while the portal is down', async () => {
  const list = jest.fn(() => fleetOf('edge', { phase: 'Ready' }));
  await renderPage(list);
  await screen.findByText('edge');
  const box = screen.getByLabelText('Search');
  list.mockImplementation(failWith('TypeError'));
  fireEvent.change(box, { target: { value: 'core' } });
  await screen.findByText(
    'The clusters cannot be loaded',
    {},
    { timeout: 40_000 },
  );
  expect(box.isConnected).toBe(true);
  expect(screen.queryByText('edge')).toBeNull();
});

it('asks for what the address says, and marks the old rows until a search is answered', async () => {
  jest.useFakeTimers();
  const list = jest.fn(() => fleetOf('edge', { phase: 'Ready' }));
  await renderPage(list, '?phase=Ready&sort=-owner&page=2');
  const row = await screen.findByText('edge');
  const asked = { phase: ['Ready'], sort: '-owner', limit: 25 };
  expect(list.mock.lastCall[0]).toEqual({ ...asked, offset: 25 });

  let answer;
  list.mockReturnValue(new Promise(resolve => (answer = resolve)));
  fireEvent.change(screen.getByRole('searchbox'), { target: { value: 'co' } });
  await pass(150);
  expect(list.mock.lastCall[0]).toEqual({ ...asked, search: 'co', offset: 0 });
  expect(row.closest('[aria-busy=true]')).toBeTruthy();

  await act(async () => answer(fleetOf('core', { phase: 'Ready' })));
  expect(screen.getByText('core').closest('[aria-busy=false]')).toBeTruthy();
}, 60_000);

describe('with Argo CD', () => {
  async function checked() {
    const { items, facets, ...fleet } = await fleetOf('edge', {
      phase: 'Ready',
    });
    const row = (name, more) => ({
      ...items[0],
      ref: { ...items[0].ref, name },
      components: ['security.kyverno'],
      ...more,
    });
    const components = [
      {
        id: 'security.kyverno',
        state: 'Degraded',
        version: '3.4.1',
        message: 'No pods',
      },
      { id: 'cicd.tekton', state: 'Removing' },
    ];
    return {
      ...fleet,
      unchecked: 1,
      items: [
        row('edge', { argoCd: { connection: 'reachable', components } }),
        row('old', {
          stale: true,
          argoCd: {
            connection: 'unreachable',
            components: [{ id: 'security.kyverno', state: 'Healthy' }],
          },
        }),
        row('unread'),
      ],
      facets: {
        ...facets,
        component: [
          {
            value: 'security.kyverno',
            title: 'Kyverno',
            group: 'Security',
            count: 3,
          },
        ],
        health: [{ value: 'broken', count: 1 }],
        version: [{ value: 'security.kyverno=3.4.1', count: 1 }],
      },
    };
  }

  it('shows health in the matrix, and a tick only for what is not checked', async () => {
    await renderPage(checked, '?view=components');
    await screen.findByText('edge', {}, { timeout: 40_000 });
    const marks = name =>
      [
        ...screen
          .getByText(name)
          .closest('tr')
          .querySelectorAll('td [role=img]'),
      ].map(mark => mark.getAttribute('aria-label'));
    expect(['edge', 'old', 'unread'].map(marks)).toEqual([
      ['Degraded · 3.4.1 · No pods', 'Removing'],
      ['Healthy (last known)', 'Off'],
      ['On, not checked', 'Off'],
    ]);
    expect(
      within(screen.getByText('old').closest('tr')).getByText(
        'Argo CD does not reach the cluster.',
      ),
    ).toBeTruthy();
    expect(
      screen.getByText('The components of 1 cluster are not checked'),
    ).toBeTruthy();
  }, 60_000);

  it('tells off from not offered and from retired, and finds a column among 200', async () => {
    const fleet = await checked();
    const [edge, , plain] = fleet.items;
    const ids = Array.from({ length: 200 }, (_, n) => `more.c${n}`);
    const other = { ...plain.ref, target: 'other', name: 'far' };
    const mixed = {
      ...fleet,
      items: [
        { ...edge, retired: ['security.kyverno'] },
        { ...plain, ref: other, components: ids },
      ],
      catalogues: [
        { ...edge.ref, offered: ['more.c198'] },
        { ...other, offered: ids },
      ],
      facets: {
        ...fleet.facets,
        component: [
          ...fleet.facets.component,
          ...ids.map(value => ({
            value,
            title: value,
            group: 'More',
            count: 1,
          })),
        ],
      },
    };
    await renderPage(async () => mixed, '?view=components');
    await screen.findByText('edge', {}, { timeout: 40_000 });
    const marksFor = value => {
      fireEvent.change(document.querySelectorAll('[type=search]')[1], {
        target: { value },
      });
      return [...document.querySelectorAll('tbody td [role=img]')].map(mark =>
        mark.getAttribute('aria-label'),
      );
    };
    expect(marksFor('c199')).toEqual(['Not offered here', 'On, not checked']);
    expect(marksFor('c198')).toEqual(['Off', 'On, not checked']);
    expect(marksFor('KYVERNO sec')).toEqual([
      'Degraded · Retired · 3.4.1 · No pods',
      'Not offered here',
    ]);
    expect(toCsv(mixed, key => key).split('\r\n')[2]).toContain(
      'fleet.matrix.notOffered',
    );
  }, 60_000);

  it('filters by health and version, and says what that may miss', async () => {
    const list = jest.fn(checked);
    await renderPage(list, '?diagnosis=component-failed');
    await screen.findByText('component-failed', {}, { timeout: 40_000 });
    expect(screen.queryByText(/are not checked/)).toBeNull();
    for (const [label, value] of [
      ['Health', 'brok'],
      ['Version', 'Kyverno 3.4'],
      ['Version', 'tekton=1'],
    ]) {
      const field = screen.getByLabelText(label);
      act(() => field.focus());
      fireEvent.change(field, { target: { value } });
      await act(async () => fireEvent.keyDown(field, { key: 'Enter' }));
    }
    await waitFor(() =>
      expect(list.mock.lastCall[0]).toMatchObject({
        health: ['broken'],
        version: ['security.kyverno=3.4.1', 'tekton=1'],
      }),
    );
    expect(screen.getByText(/may therefore miss some/)).toBeTruthy();
  }, 60_000);

  it('exports each component’s state and version', async () => {
    const t = (key, values) =>
      values ? `${values.component} ${key.split('.').pop()}` : key;
    const lines = toCsv(await checked(), t)
      .trimEnd()
      .split('\r\n');
    expect(lines.map(line => line.split(',').slice(-5).join())).toEqual([
      '"fleet.column.connection","cicd.tekton state","cicd.tekton version","security.kyverno state","security.kyverno version"',
      `"reachable","Removing",,"Degraded","'3.4.1"`,
      '"unreachable",,,"Healthy",',
      '"fleet.health.unchecked",,,"fleet.health.unchecked",',
    ]);
  });
});
