import { ClusterRegistrationClient } from './ClusterRegistrationClient';

const client = new ClusterRegistrationClient(
  {
    isPrincipal: () => false,
    getPluginRequestToken: async () => ({ token: 'token' }),
  },
  { getBaseUrl: async () => 'http://portal.invalid' },
);

function submit(answer, signal?) {
  jest.spyOn(globalThis, 'fetch').mockImplementation(async () => answer());
  return client.submitRequest({}, { credentials: {}, signal });
}
const fail = () => Promise.reject(new TypeError('fetch failed'));
const cutOff = new ReadableStream({
  pull: stream => stream.error(new Error()),
});

afterEach(() => jest.restoreAllMocks());

it.each([
  ['no connection', fail],
  ['a reply that is cut off', () => new Response(cutOff)],
  ['a gateway’s page', () => new Response('<h1>Bad</h1>', { status: 502 })],
])('takes %s for an outage, which the CLI exits with 3 for', (_, answer) =>
  expect(submit(answer)).rejects.toMatchObject({
    name: 'ServiceUnavailableError',
    message: expect.stringContaining('It is safe to try again'),
  }),
);

it('passes on the backend’s own words', async () => {
  const error = { name: 'ServiceUnavailableError', message: 'Git is down.' };
  const body = { error, response: { statusCode: 503 } };
  await expect(
    submit(() => Response.json(body, { status: 503 })),
  ).rejects.toMatchObject(error);
});

it('does not take a cancelled call for an outage', () =>
  expect(submit(fail, AbortSignal.abort())).rejects.toMatchObject({
    name: 'AbortError',
  }));
