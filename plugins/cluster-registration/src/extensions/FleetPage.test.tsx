import { entityRouteRef } from '@backstage/plugin-catalog-react';
import { TestApiProvider, renderInTestApp } from '@backstage/test-utils';
import { FLEET_FACETS } from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';
import { screen } from '@testing-library/react';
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
      ...(await nothing([{ source: 'kubernetes', name: 'lab' }])()),
      total: 1,
      matching: 1,
      items: [
        {
          ref: { target: 't', profile: 'p', namespace: 'n', name: 'edge' },
          entityRef: 'resource:default/edge',
          summary: { phase: 'Merged', unread: true, facts: [] },
          components: [],
          labels: [],
          stale: true,
          may: {},
        },
      ],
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
        mountedRoutes: {
          '/catalog/:namespace/:kind/:name': entityRouteRef,
          '/clusters': fleetRouteRef,
        },
      },
    );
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
