import { randomInt } from 'node:crypto';
import { parseArgs } from 'node:util';
import { inCheckout } from '../checkout';
import { runSoak, type SoakOptions } from '../soak/runSoak';
import { startRig } from '../soak/startRig';

const USAGE =
  'Usage: npm run soak -- [--operations 1000] [--clients 20] [--seed N] [--minutes 30]';
// The guest's token lasts an hour.
const MAX_MINUTES = 55;

function readOptions(): SoakOptions {
  const { values } = parseArgs({
    options: {
      operations: { type: 'string', default: '1000' },
      clients: { type: 'string', default: '20' },
      seed: { type: 'string', default: String(randomInt(1, 1_000_000)) },
      minutes: { type: 'string', default: '30' },
    },
  });
  const whole = (name: keyof typeof values, max: number): number => {
    if (!/^[1-9]\d*$/.test(values[name]) || Number(values[name]) > max) {
      throw new Error(`--${name} takes a whole number from 1 to ${max}.`);
    }
    return Number(values[name]);
  };
  return {
    // More would fill the sandbox's pool.
    operations: whole('operations', 3_000),
    clients: whole('clients', 100),
    seed: whole('seed', Number.MAX_SAFE_INTEGER),
    minutes: whole('minutes', MAX_MINUTES),
  };
}

async function main(): Promise<number> {
  let options: SoakOptions;
  try {
    options = readOptions();
  } catch (error) {
    console.error(`${(error as Error).message}\n${USAGE}`);
    return 2;
  }
  const directory = inCheckout(`.test-results/soak-${options.seed}`);
  console.error(`Seed ${options.seed}. The logs go to ${directory}/logs.`);
  const rig = await startRig(directory);
  try {
    const { violations, report } = await runSoak(rig, {
      ...options,
      onProgress: line => console.error(line),
    });
    console.log(`\n${report}`);
    return violations.length ? 1 : 0;
  } finally {
    await rig.stop();
  }
}

main().then(
  exitCode => {
    process.exitCode = exitCode;
  },
  (error: Error) => {
    console.error(error.message);
    process.exitCode = 1;
  },
);
