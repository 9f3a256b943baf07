import { failureOfError, failureOfResponse } from './ReadFailure';

it.each([
  [new TypeError('Failed to fetch'), true, 'portal-unreachable'],
  [new TypeError('fetch failed'), false, 'unreachable'],
  [new Error('No answer came in time.'), true, 'unreachable'],
])('takes %s, with a gateway: %s, for %s', (error, viaGateway, reason) => {
  expect(failureOfError(error, viaGateway).reason).toBe(reason);
});

const refusal = JSON.stringify({
  error: {
    name: 'AuthenticationError',
    message: 'Illegal token',
    stack: 'at verify',
  },
});
const EXPIRED = {
  reason: 'unauthenticated',
  message: 'Illegal token',
  sessionExpired: true,
};

it('tells an expired session from the cluster’s 401, and leaves the stack out', async () => {
  const of = body => failureOfResponse(new Response(body, { status: 401 }));
  expect(await of(refusal)).toEqual(EXPIRED);
  expect(await of('{"kind":"Status","message":"Unauthorized"}')).toEqual({
    reason: 'unauthenticated',
    message: 'Unauthorized',
  });
  const lookUp = text =>
    failureOfError(new Error(`Request failed with ${text}`), true);
  expect(lookUp(`401 Unauthorized, ${refusal}`)).toEqual(EXPIRED);
  expect(lookUp(`401 , ${refusal}`)).toEqual(EXPIRED);
  expect(lookUp('502 Bad Gateway, <html>')).toEqual({
    reason: 'portal-unreachable',
    message: 'The answer was HTTP 502.',
  });
});
