import { expect, it } from '@jest/globals';
import { installAdvice } from './packages.mjs';

it('blames missing build tools for a failed build only', () => {
  expect(installAdvice('YN0009: could not be built', ['g++'])).toContain(
    'no g++',
  );
  expect(installAdvice('YN0009: could not be built', [])).toBe('');
  expect(installAdvice('YN0001: connection refused', ['g++'])).toBe('');
});

it('says how to mend a stale lockfile', () => {
  expect(installAdvice('YN0028', [])).toContain('yarn install');
});
