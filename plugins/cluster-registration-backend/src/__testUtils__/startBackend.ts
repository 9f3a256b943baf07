import { createBackend } from '@backstage/backend-defaults';
import { mockCredentials, mockServices } from '@backstage/backend-test-utils';
import {
  type Sandbox,
  claimPort,
  waitFor,
} from '@cluster-registration/sandbox';
import { merge } from 'lodash';
import { clusterRegistrationPlugin } from '../plugin';
import { watchTraffic } from './openapi/watchTraffic';

export const ACCESS = [
  {
    group: 'payments',
    namespaces: ['team-payments', 'team-missing'],
    services: ['ci'],
    providerConfigs: ['default', 'nope'],
  },
  {
    group: 'platform',
    namespaces: ['team-platform'],
    services: ['platform-ci'],
    privileged: true,
  },
];

export const as = {
  ci: {
    authorization: mockCredentials.service.header({
      onBehalfOf: mockCredentials.service('ci'),
      targetPluginId: 'cluster-registration',
    }),
  },
  user: (name: string) => ({
    authorization: mockCredentials.user.header(`user:default/${name}`),
  }),
  service: (subject: string) => ({
    authorization: mockCredentials.service.header({
      onBehalfOf: mockCredentials.service(subject),
      targetPluginId: 'cluster-registration',
    }),
  }),
};

/** The backend plugin on a sandbox's servers. A user is in the group of its own name. */
export async function startBackend(
  { environment }: Sandbox,
  {
    target = {},
    moreTargets = [],
    integrations = undefined,
    permissions = mockServices.permissions.factory(),
    features = [
      mockServices.events.factory(),
      mockServices.scheduler.factory(),
    ],
    auth = [mockServices.auth.factory(), mockServices.httpAuth.factory()],
    config = {},
    logger = mockServices.rootLogger.factory(),
  } = {},
) {
  const auditor = {
    createEvent: jest.fn(async () => ({ success: jest.fn(), fail: jest.fn() })),
  };
  const port = await claimPort('the backend');
  // Not startTestBackend, which listens on every interface.
  const backend = createBackend();
  const traffic = watchTraffic();
  [
    traffic.factory,
    ...auth,
    ...features,
    logger,
    permissions,
    clusterRegistrationPlugin,
    mockServices.auditor.mock(auditor).factory,
    mockServices.userInfo.mock({
      getUserInfo: async ({ principal: { userEntityRef } }) => ({
        userEntityRef,
        ownershipEntityRefs: [
          userEntityRef,
          userEntityRef.replace('user:', 'group:'),
        ],
      }),
    }).factory,
    mockServices.rootConfig.factory({
      data: merge(
        {
          backend: {
            database: { client: 'better-sqlite3', connection: ':memory:' },
            baseUrl: `http://127.0.0.1:${port}`,
            listen: { host: '127.0.0.1', port },
          },
          integrations: integrations ?? {
            gitea: [
              {
                host: environment.GITEA_HOST,
                baseUrl: environment.GITEA_URL,
                password: environment.GITEA_TOKEN,
              },
            ],
          },
          clusterRegistration: {
            targets: [
              {
                id: 'fleet',
                repository: `${environment.GITEA_URL}/${environment.GITEA_REPO}`,
                kubernetes: {
                  cluster: 'management',
                  kubeconfig: environment.BACKEND_KUBECONFIG,
                  dryRun: { kubeconfig: environment.DRY_RUN_KUBECONFIG },
                },
                clusterbook: [{ url: environment.CLUSTERBOOK_URL }],
                access: ACCESS,
                ...target,
              },
              ...moreTargets,
            ],
          },
        },
        config,
      ),
    }),
  ].forEach(feature => backend.add(feature));
  await backend.start();

  async function call(path: string, body?: object, headers: object = as.ci) {
    const response = await fetch(
      `http://127.0.0.1:${port}/api/cluster-registration${path}`,
      {
        method: body ? 'POST' : 'GET',
        headers: { 'content-type': 'application/json', ...headers },
        body: JSON.stringify(body),
      },
    );
    const json = await response.json();
    return { code: response.status, message: json.error?.message, ...json };
  }
  const post = (path: string) => (request: object, headers?: object) =>
    call(path, { owner: 'payments', ...request }, headers);

  return {
    url: `http://127.0.0.1:${port}`,
    auditor,
    routes: traffic.routes,
    call,
    get: (path: string, headers?: object) => call(path, undefined, headers),
    post: call,
    plan: post('/requests/plans'),
    request: post('/requests'),
    stop: () => backend.stop(),
    async ready() {
      await waitFor('the index', async () => {
        const [fleet, form] = await Promise.all([
          call('/fleet'),
          call('/form'),
        ]);
        return fleet.complete && form.targets[0].related !== undefined;
      });
      return this;
    },
  };
}
