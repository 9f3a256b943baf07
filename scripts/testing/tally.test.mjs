import { expect, it } from '@jest/globals';
import {
  describe,
  fromJest,
  fromPlaywright,
  NOTHING,
  sum,
  withExitCode,
} from './tally.mjs';

const file = (status, ...tests) => ({
  status,
  assertionResults: tests.map(each => ({ status: each })),
});

it('counts a Jest file that fails outside its tests, and a failed test only once', () => {
  const tally = fromJest({
    numPassedTests: 2,
    numFailedTests: 1,
    numPendingTests: 1,
    numTodoTests: 1,
    testResults: [
      file('failed'),
      file('failed', 'passed'),
      file('failed', 'passed', 'failed'),
    ],
  });
  expect(tally).toEqual({ passed: 2, failed: 3, skipped: 2 });
});

it('counts flaky tests and set-up errors in Playwright as failures', () => {
  const stats = { expected: 4, unexpected: 1, flaky: 1, skipped: 2 };
  expect(fromPlaywright({ stats, errors: [{}] })).toEqual({
    passed: 4,
    failed: 3,
    skipped: 2,
  });
});

it.each([
  ['left no report', undefined, 0, 1],
  ['failed and blamed no test', { ...NOTHING, passed: 3 }, 1, 1],
  ['failed and blamed two', { ...NOTHING, failed: 2 }, 1, 2],
  ['passed', { ...NOTHING, passed: 3 }, 0, 0],
])(
  'counts the failures of a runner that %s',
  (_, reported, exitCode, failed) => {
    expect(withExitCode(reported, exitCode).failed).toBe(failed);
  },
);

it('mentions skipped tests only when there are some', () => {
  const clean = { passed: 2, failed: 1, skipped: 0 };
  expect(describe(clean)).toBe('2 passed, 1 failed');
  expect(describe(sum([clean, { passed: 1, failed: 0, skipped: 4 }]))).toBe(
    '3 passed, 1 failed, 4 skipped',
  );
});
