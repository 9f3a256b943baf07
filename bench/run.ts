import { fork } from 'node:child_process';
import { once } from 'node:events';
import { readdirSync } from 'node:fs';
import { availableParallelism, cpus, loadavg } from 'node:os';
import { basename, join } from 'node:path';
import type { Figure } from './Benchmark';
import { TABLE_HEAD, meetsTarget, tableRow } from './report';

const FOLDER = join(__dirname, 'benchmarks');
const TIMEOUT_MS = 30 * 60_000;

/** Each has a process of its own, so one that crashes or hangs takes no other's figures along. */
async function completes(name: string, figures: Figure[]): Promise<boolean> {
  const startedAt = Date.now();
  console.log(`\n== ${name}, at a load of ${loadavg()[0].toFixed(1)}`);
  const child = fork(
    join(__dirname, 'runOne.ts'),
    [join(FOLDER, `${name}.ts`)],
    { timeout: TIMEOUT_MS },
  );
  // Backstage's TypeScript hook sends messages of its own.
  child.on('message', ({ figure }: { figure?: Figure }) => {
    if (figure) {
      figures.push(figure);
      console.log(tableRow(figure));
    }
  });
  const [exitCode] = await once(child, 'close');
  const seconds = Math.round((Date.now() - startedAt) / 1000);
  console.log(`${exitCode === 0 ? 'Took' : 'FAILED after'} ${seconds} s`);
  return exitCode === 0;
}

/** Runs the named benchmarks, or all, and fails if one breaks or a target is missed. */
async function main(chosen: string[]): Promise<number> {
  const known = readdirSync(FOLDER)
    .filter(file => file.endsWith('.ts'))
    .map(file => basename(file, '.ts'));
  const unknown = chosen.find(name => !known.includes(name));
  if (unknown !== undefined) {
    console.error(
      `There is no benchmark '${unknown}'. Choose from: ${known.join(', ')}.`,
    );
    return 2;
  }

  const figures: Figure[] = [];
  const failed: string[] = [];
  for (const name of chosen.length > 0 ? chosen : known) {
    if (!(await completes(name, figures))) {
      failed.push(name);
    }
  }
  const missed = figures.filter(figure => !meetsTarget(figure));
  console.log(
    [
      `\n${availableParallelism()} × ${cpus()[0]?.model}, Node ${process.versions.node}\n`,
      TABLE_HEAD,
      ...figures.map(tableRow),
      `\nTargets missed: ${missed.length}. Benchmarks that failed: ${failed.join(', ') || 'none'}.`,
    ].join('\n'),
  );
  return missed.length + failed.length > 0 ? 1 : 0;
}

main(process.argv.slice(2)).then(exitCode => {
  process.exitCode = exitCode;
});
