import { mockServices } from '@backstage/backend-test-utils';
import { examinePortal } from './examinePortal';

afterEach(() => jest.restoreAllMocks());

it.each([
  [[], 'failed'],
  [['register-cluster'], 'warning'],
])(
  'with the templates %j and no entities or actions of ours',
  async (names, outcome) => {
    const items = names.map(name => ({ metadata: { name } }));
    jest
      .spyOn(global, 'fetch')
      .mockImplementation(async url =>
        Response.json(
          url.includes('/catalog/')
            ? { items: url.includes('kind=template') ? items : [] }
            : [{ id: 'debug:log' }],
        ),
      );
    const services = {
      auth: mockServices.auth(),
      config: mockServices.rootConfig(),
      discovery: mockServices.discovery(),
    };
    expect(await examinePortal(services, [], true)).toMatchObject([
      {
        id: 'templates',
        outcome,
        message: expect.stringContaining('change-cluster'),
      },
      { id: 'entities', outcome: 'failed' },
      { id: 'actions', outcome: 'failed' },
      { id: 'audit', outcome: 'warning' },
    ]);
  },
);
