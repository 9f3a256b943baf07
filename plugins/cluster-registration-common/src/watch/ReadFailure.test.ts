import { failureOfError } from './ReadFailure';

it.each([
  [new TypeError('Failed to fetch'), true, 'portal-unreachable'],
  [new TypeError('fetch failed'), false, 'unreachable'],
  [new Error('No answer came in time.'), true, 'unreachable'],
])('takes %s, with a gateway: %s, for %s', (error, viaGateway, reason) => {
  expect(failureOfError(error, viaGateway).reason).toBe(reason);
});
