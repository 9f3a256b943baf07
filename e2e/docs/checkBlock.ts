import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { Checkout } from './Checkout';
import { checkAppConfig } from './checks/appConfig';
import { checkExcerpt } from './checks/excerpt';
import { checkManifest } from './checks/manifest';
import { checkProfile } from './checks/profile';
import { checkSteps, checkValues } from './checks/scaffolder';
import { readCommands, runCommands } from './checks/shell';
import { type Block, type Page, root } from './pages';

type Check = (block: Block, checkout: Checkout) => void | Promise<void>;

/** By the mark that asks for it. CONTRIBUTING.md explains them. */
const CHECKS: Record<string, Check> = {
  manifest: checkManifest,
  'app-config': checkAppConfig,
  profile: checkProfile,
  steps: checkSteps,
  values: checkValues,
  from: checkExcerpt,
  // portal.test.ts runs it.
  portal: readCommands,
  'not-run': block => {
    assert(
      block.marks['not-run'],
      'Say why, as in not-run="needs Crossplane".',
    );
    assert(isShell(block), 'Only commands can be excused.');
    readCommands(block);
  },
  'tested-in': ({ page, marks }) => {
    const test = readFileSync(join(root, marks['tested-in']), 'utf8');
    assert(test.includes(basename(page)), `That test does not read ${page}.`);
  },
  diagram: ({ language }) => assert(language === 'text', 'A diagram is text.'),
};

const MODIFIERS = ['exit', 'error', 'file', 'title'];

function isShell({ language }: Block): boolean {
  return language === 'sh' || language === 'console';
}

export async function checkBlock(
  block: Block,
  checkout: Checkout,
): Promise<void> {
  const marks = Object.keys(block.marks).filter(
    mark => !MODIFIERS.includes(mark),
  );
  if (marks.length === 0) {
    assert(
      isShell(block),
      'No test covers this block. CONTRIBUTING.md lists the marks that it can have.',
    );
    await runCommands(block, checkout);
  }
  for (const mark of marks) {
    assert(mark in CHECKS, `There is no mark '${mark}'.`);
    await CHECKS[mark](block, checkout);
  }
}

/** Goes through a page's blocks in order, in a checkout of its own, and says what is wrong with each. */
export async function problemsOf(
  page: Page,
  check: Check = checkBlock,
  checkout = new Checkout(page),
): Promise<string[]> {
  const problems = [];
  for (const block of page.blocks) {
    try {
      await check(block, checkout);
    } catch (error) {
      problems.push(`${page.path}:${block.line}: ${error.message}`);
    }
  }
  checkout.remove();
  return problems;
}
