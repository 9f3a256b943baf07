import { spawnSync } from 'node:child_process';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { editsConflict } from './editsConflict';

const LINES = ['a', 'b', 'c', 'd'].map(line => `${line}\n`);
const spliced = (at, count, ...added) =>
  [...LINES.slice(0, at), ...added, ...LINES.slice(at + count)].join('');

it('agrees with git merge-file on every pair of small edits', () => {
  const versions = [0, 1, 2, 3].flatMap(at => [
    spliced(at, 1),
    spliced(at, 1, 'x\n'),
    spliced(at + 1, 0, 'y\n'),
  ]);
  const cwd = mkdtempSync(join(tmpdir(), 'merge-'));
  try {
    writeFileSync(join(cwd, 'base'), LINES.join(''));
    versions.forEach((text, n) => writeFileSync(join(cwd, `${n}`), text));
    for (const [n, ours] of versions.entries()) {
      for (const [m, theirs] of versions.slice(0, n + 1).entries()) {
        const git = spawnSync(
          'git',
          ['merge-file', '-p', `${n}`, 'base', `${m}`],
          { cwd },
        );
        expect([
          ours,
          theirs,
          editsConflict(LINES.join(''), ours, theirs),
        ]).toEqual([ours, theirs, git.status > 0]);
      }
    }
  } finally {
    rmSync(cwd, { recursive: true });
  }
});

it.each([
  [undefined, 'a', 'b', true],
  [undefined, 'a', 'a', false],
  ['a', undefined, 'b', true],
  ['a', undefined, undefined, false],
  ['a', undefined, 'a', false],
])('from %s, says of %s and %s: %s', (ancestor, ours, theirs, conflict) => {
  expect(editsConflict(ancestor, ours, theirs)).toBe(conflict);
});
