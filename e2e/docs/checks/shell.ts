import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { parse } from 'shell-quote';
import { scripts } from '../../../package.json';
import { FAULTS } from '../../../packages/sandbox/src/faults/Faults';
import type { Checkout } from '../Checkout';
import { type Block, root } from '../pages';
import { parseArguments } from './commandLine';

const IN_CHECKOUT = /^(docs|e2e|examples|packages|plugins|schemas|templates)\//;
const CALLS_A_SERVER = ['curl', 'kubectl', 'crossplane', 'helm'];

/** A `console` block has its commands after `$ `, and their output between them. */
function split({ language, text }: Block): { script: string; shown?: string } {
  if (language !== 'console') {
    return { script: text };
  }
  const lines = text.replaceAll('\\\n', '').trimEnd().split('\n');
  const typed = (line: string) => line.startsWith('$ ');
  return {
    script: lines
      .filter(typed)
      .map(line => line.slice(2))
      .join('\n'),
    shown: lines.filter(line => !typed(line)).join('\n'),
  };
}

/** Each simple command's words. */
function commandsIn(script: string): string[][] {
  const commands: string[][] = [];
  for (const line of script.replaceAll('\\\n', '').split('\n')) {
    commands.push([]);
    for (const word of parse(line, name => `$${name}`)) {
      if (typeof word === 'string' || word.op === 'glob') {
        commands.at(-1)!.push(word.pattern ?? word);
      } else {
        commands.push([]);
      }
    }
  }
  return commands.filter(words => words.length > 0);
}

function checkNpm(words: string[]): void {
  const [verb, name] = words.filter(word => !word.startsWith('-'));
  const args = words.includes('--') ? words.slice(words.indexOf('--') + 1) : [];
  if (verb !== 'run') {
    return;
  }
  assert(name in scripts, `package.json has no script '${name}'.`);
  if (name === 'cli') {
    parseArguments(args);
  } else if (name === 'fault' && args.length > 0) {
    assert(FAULTS.has(args[0]), `There is no fault '${args[0]}'.`);
  }
}

/** What can be known without running it: the syntax, our scripts, our flags and our files. */
export function readCommands(block: Block): void {
  const { script } = split(block);
  const syntax = spawnSync('bash', ['-n', '-c', script], { encoding: 'utf8' });
  assert(syntax.status === 0, syntax.stderr);
  for (const [program, ...words] of commandsIn(script)) {
    if (program === 'npm') {
      checkNpm(words);
    } else if (program === 'clusterreg') {
      parseArguments(words);
    }
    for (const path of words.filter(word => IN_CHECKOUT.test(word))) {
      assert(existsSync(join(root, path)), `There is no ${path}.`);
    }
  }
}

/** Runs a block, and compares its exit code and any output that it shows. `…` stands for any text. */
export async function runCommands(
  block: Block,
  checkout: Checkout,
): Promise<void> {
  const { script, shown } = split(block);
  const { exit = '0', portal } = block.marks;
  const commands = commandsIn(script);
  assert(
    commands.every(
      ([program, ...words]) =>
        !CALLS_A_SERVER.includes(program) ||
        (portal !== undefined && !words.some(word => /^https?:/.test(word))),
    ),
    'A block that is run may call only the sandbox. Mark it portal, or not-run.',
  );
  assert(
    exit === '0' || !script.replaceAll('\\\n', '').trim().includes('\n'),
    'A block with exit= holds one command, or the rest would never run.',
  );

  const { code, output } = await checkout.run(script);
  assert(code === Number(exit), `It exits with ${code}:\n${output}`);
  if (shown !== undefined) {
    // The width of a table's columns depends on the other rows.
    const squeeze = (text: string) => text.trim().replace(/ +/g, ' ');
    const pattern = squeeze(shown).split('…').map(RegExp.escape).join('.*');
    assert(
      new RegExp(`^${pattern}$`, 's').test(squeeze(output)),
      `It prints something else:\n${output}`,
    );
  }
}
