import { entityRouteRef } from '@backstage/plugin-catalog-react';
import { TestApiProvider, renderInTestApp } from '@backstage/test-utils';
import { FLEET_FACETS } from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';
import { act, fireEvent, screen } from '@testing-library/react';
import { clusterRegistrationApiRef } from '../api/ClusterRegistrationApi';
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
