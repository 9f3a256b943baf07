import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join, matchesGlob } from 'node:path';
import { include, exclude } from '../../../tsconfig.json';
import { type Block, root } from '../pages';

const GAP = /^\s*(?:\/\/|#) ….*$/m;

function isTypeChecked(path: string): boolean {
  const within = (glob: string) =>
    matchesGlob(path, glob) || matchesGlob(path, `${glob}/**`);
  return include.some(within) && !exclude.some(within);
}

/** The block is a quotation from a file, whatever its indentation. A comment `…` skips lines. */
export function checkExcerpt({ text, language, marks }: Block): void {
  assert(
    !/^tsx?$/.test(language) || isTypeChecked(marks.from),
    `tsconfig.json does not include ${marks.from}.`,
  );
  // Prettier wraps a snippet and its source differently, and adds commas where it wraps.
  const squeeze = (code: string) =>
    code.replace(/\s+/g, '').replace(/,(?=[)}\]])/g, '');
  let rest = squeeze(readFileSync(join(root, marks.from), 'utf8'));
  for (const part of text.split(GAP)) {
    const start = rest.indexOf(squeeze(part));
    assert(start >= 0, `${marks.from} does not have this:\n${part}`);
    rest = rest.slice(start + squeeze(part).length);
  }
}
