import { Problem } from '../lib/Problem.mjs';
import { ensureTools } from '../setup/ensureTools.mjs';
import { CHECKS } from '../testing/stages.mjs';
import { describe, ONE_FAILURE, sum } from '../testing/tally.mjs';

/**
 * Runs every stage, or one, and ends with the tally whatever goes wrong.
 *
 * @param {string[]} args a stage, then arguments for its runner
 */
export default async function test([stage, ...args]) {
  const checks = CHECKS.filter(check => !stage || check.stage === stage);
  if (checks.length === 0) {
    console.error(
      `There is no stage '${stage}'. Usage: npm test [-- lint|unit|e2e [ARGUMENT...]]`,
    );
    return 2;
  }
  const total = await orFailure(async () => {
    await ensureTools();
    const tally = await runAll(checks, args);
    if (stage !== 'lint' && tally.passed + tally.failed === 0) {
      throw new Problem('No test ran.');
    }
    return tally;
  });
  console.log(describe(total));
  return total.failed > 0 ? 1 : 0;
}

/**
 * @param {import('../testing/stages.mjs').Check[]} checks
 * @param {string[]} args
 */
async function runAll(checks, args) {
  /** @param {import('../testing/stages.mjs').Check[]} queue */
  async function inTurn(queue) {
    const results = [];
    for (const { title, run } of queue) {
      console.log(`\n== ${title}`);
      const started = Date.now();
      const tally = await orFailure(() => run(args));
      const seconds = Math.round((Date.now() - started) / 1000);
      results.push({
        tally,
        line: `${tally.failed ? 'FAIL' : 'ok  '} ${title} (${seconds} s)`,
      });
    }
    return results;
  }
  // A linter keeps only one core busy, and prints nothing unless it fails.
  const lanes = [true, false].map(lint =>
    inTurn(checks.filter(({ stage }) => (stage === 'lint') === lint)),
  );
  const results = (await Promise.all(lanes)).flat();
  console.log(`\n${results.map(({ line }) => line).join('\n')}\n`);
  return sum(results.map(({ tally }) => tally));
}

/** @param {() => Promise<import('../testing/tally.mjs').Tally>} attempt */
async function orFailure(attempt) {
  try {
    return await attempt();
  } catch (error) {
    console.error(error instanceof Problem ? error.message : error);
    return ONE_FAILURE;
  }
}
