import { expect, it } from '@jest/globals';
import { hostProblem } from './hostProblem.mjs';

it.each([
  ['win32', 'x64', 'v22.0.0', /WSL 2/],
  ['darwin', 'arm64', 'v22.0.0', /needs Linux, and this is darwin/],
  ['linux', 's390x', 'v22.0.0', /s390x/],
  ['linux', 'x64', 'v8.17.0', /Node 20 or later.*v8.17.0/],
])(
  'names what is wrong with %s on %s with Node %s',
  (platform, arch, node, cause) => {
    expect(hostProblem(platform, arch, node)).toMatch(cause);
  },
);

it('accepts Linux with Node 20', () => {
  expect(hostProblem('linux', 'x64', 'v20.0.0')).toBeUndefined();
});
