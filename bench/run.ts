import { readdirSync } from 'node:fs';
import { availableParallelism, cpus, loadavg } from 'node:os';
import { basename, join } from 'node:path';
import type { Benchmark } from './Benchmark';
import { describeRatio, meetsTarget } from './report';

const FOLDER = join(__dirname, 'benchmarks');

async function passes(name: string): Promise<boolean> {
  console.log(`\n== ${name}`);
  try {
    const benchmark: Benchmark = require(join(FOLDER, `${name}.ts`)).default;
    const ratios = await benchmark();
    ratios.forEach(ratio => console.log(describeRatio(ratio)));
    return ratios.length > 0 && ratios.every(meetsTarget);
  } catch (error) {
    console.error(error);
    return false;
  }
}

/** Runs the named benchmarks, or all, and fails if a target is missed. */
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

  console.log(
    `${availableParallelism()} × ${cpus()[0]?.model}, Node ${process.versions.node}, load ${loadavg()[0].toFixed(1)}`,
  );
  let exitCode = 0;
  for (const name of chosen.length > 0 ? chosen : known) {
    exitCode = (await passes(name)) ? exitCode : 1;
  }
  return exitCode;
}

main(process.argv.slice(2)).then(exitCode => {
  process.exitCode = exitCode;
});
