import { afterEach, beforeEach, expect, it, jest } from '@jest/globals';
import * as fs from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fingerprint } from './fingerprint.mjs';
import { ensure } from './step.mjs';

let folder;
let output;

beforeEach(() => {
  folder = fs.mkdtempSync(join(tmpdir(), 'step-'));
  output = join(folder, 'runs');
  jest.spyOn(process.stderr, 'write').mockReturnValue(true);
  jest.spyOn(console, 'error').mockReturnValue();
});
afterEach(() => {
  jest.restoreAllMocks();
  fs.rmSync(folder, { recursive: true });
});

function step(key, script = 'printf x >> "$0"') {
  const work = exec => exec('sh', ['-c', script, output]);
  return ensure({ id: 'step', title: 'Step', key, output, work }, folder);
}
const runs = () => fs.readFileSync(output, 'utf8').length;

it('runs again only when the key changes or the output is gone', async () => {
  await step('a');
  await step('a');
  expect(runs()).toBe(1);
  await step('b');
  expect(runs()).toBe(2);
  fs.rmSync(output);
  await step('b');
  expect(runs()).toBe(1);
});

it('runs once when two commands need it at the same time', async () => {
  await Promise.all([step('a'), step('a')]);
  expect(runs()).toBe(1);
});

it('shows the output of a failure, after which the old key no longer counts', async () => {
  await step('a');
  await expect(step('b', 'echo no space >&2; exit 3')).rejects.toThrow(
    /code 3[^]*no space/,
  );
  await step('a');
  expect(runs()).toBe(2);
});

it('keys a build on its sources, not on its tests or its own output', () => {
  const keyAfterWriting = (name, content) => {
    fs.writeFileSync(join(folder, name), content);
    return fingerprint([folder, join(folder, 'absent')]);
  };
  fs.mkdirSync(join(folder, 'dist'));
  const key = keyAfterWriting('a.ts', '1');
  expect(keyAfterWriting('a.test.ts', '1')).toBe(key);
  expect(keyAfterWriting('dist/a.js', '1')).toBe(key);
  expect(keyAfterWriting('a.ts', '2')).not.toBe(key);
});
