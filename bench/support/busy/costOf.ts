import { mapValues, sumBy } from 'lodash';
import { median } from '../../timeSideBySide';
import type { Call } from '../recordCalls';
import type { Fleet } from '../startFleet';
import { untilQuiet } from '../untilQuiet';

/** Times are in milliseconds. All but `ms` are the portal's. */
export type Cost = Record<'ms' | 'cpu' | 'stall' | 'calls' | 'bytes', number>;

/** The median of each measure, which leaves out the rounds that the portal's own poll fell into. Round 0 only warms up. */
export async function costOf(
  { git, usage, sandbox }: Fleet,
  work: (round: number) => Promise<unknown>,
  rounds: number,
  counts: (call: Call) => boolean = () => true,
): Promise<Cost> {
  const { client } = sandbox.gitea;
  const { repo } = sandbox.state.gitea;
  const costs: Cost[] = [];
  for (let round = 0; round <= rounds; round++) {
    await untilQuiet();
    await usage('stall');
    const cpu = await usage('cpu');
    git.calls.length = 0;
    const startedAt = performance.now();
    await work(round);
    const ms = performance.now() - startedAt;
    const calls = git.calls.filter(counts);
    costs.push({
      ms,
      calls: calls.length,
      bytes: sumBy(calls, 'bytes'),
      cpu: (await usage('cpu')) - cpu,
      stall: await usage('stall'),
    });
    // The number of open pull requests is to stay what it is.
    if (
      git.calls.some(
        ({ method, path }) => method === 'POST' && path.endsWith('/pulls'),
      )
    ) {
      const [{ number }] = await client.request<{ number: number }[]>(
        'GET',
        `/repos/${repo}/pulls?limit=1`,
      );
      await client.closePullRequest(repo, number);
    }
  }
  return mapValues(costs[0], (_, key) =>
    median(costs.slice(1).map(cost => cost[key as keyof Cost])),
  );
}
