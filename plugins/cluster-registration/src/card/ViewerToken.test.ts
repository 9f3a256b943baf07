import { ViewerToken } from './ViewerToken';

const MINUTE = 60_000;
const fail = name => Object.assign(new Error('No.'), { name });

let request;
let token;
let rejected;

/** The token that a call is answered for, or else what `send` gives. */
async function use() {
  const answer = await token.send(async headers => {
    const sent = headers['Backstage-Kubernetes-Authorization'];
    return { status: rejected.test(sent) ? 401 : 200, sent };
  });
  return answer.status === 200 ? answer.sent : answer;
}
const wait = ms => jest.setSystemTime(Date.now() + ms);

beforeEach(() => {
  jest.useFakeTimers();
  rejected = /never/;
  request = jest.fn(async () => ({
    token: `t${request.mock.calls.length}`,
    expiresInSeconds: 600,
  }));
  token = new ViewerToken(request);
});
afterEach(() => jest.useRealTimers());

it('keeps a token for half its life, by the wall clock', async () => {
  expect(await use()).toBe('Bearer t1');
  wait(4 * MINUTE);
  expect(await use()).toBe('Bearer t1');
  wait(MINUTE);
  expect(await use()).toBe('Bearer t2');
});

it('replaces a rejected token once, and then reports the rejection', async () => {
  await use();
  rejected = /t1/;
  expect(await use()).toBe('Bearer t2');
  rejected = /t/;
  expect(await use()).toEqual({ status: 401, sent: 'Bearer t3' });
});

it('outlasts a failed renewal, but not its own expiry', async () => {
  await use();
  request.mockRejectedValue(fail('ServiceUnavailableError'));
  wait(6 * MINUTE);
  expect(await use()).toBe('Bearer t1');
  wait(4 * MINUTE);
  expect(await use()).toEqual({ askAgainInMs: 5_000 });
});

it.each([
  ['gives a reason', async () => ({ reason: 'No.' })],
  ['refuses', () => Promise.reject(fail('NotAllowedError'))],
])('gives up a good token when the backend %s', async (_, answer) => {
  await use();
  request.mockImplementation(answer);
  wait(6 * MINUTE);
  expect(await use()).toEqual({ askAgainInMs: MINUTE });
});
