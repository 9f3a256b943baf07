import type { ChangePlan } from '@cluster-registration/backstage-plugin-cluster-registration-common';
import { countBy, range } from 'lodash';
import type { Figure } from '../../Benchmark';
import type { Call } from '../recordCalls';
import { scaled } from '../scaled';
import type { Fleet } from '../startFleet';
import { type Cost, costOf } from './costOf';
import { openUnrelated } from './seedBusy';
import { refOf } from './waysIn';

export type BusyFleet = Fleet & { pulls: number };

/** Measures like `costOf`, and has the stall counted. */
export type Measure = typeof costOf;

const API = '/cluster-registration';
const ROUNDS = 5;
const USES = scaled(200);

const patch = (value: string): object => ({ spec: { labels: { value } } });

function request({ call }: Fleet, name: string): Promise<unknown> {
  return call(`${API}/requests`, { name, owner: 'payments' });
}

export async function* requestFigures(
  fleets: BusyFleet[],
  measure: Measure,
): AsyncIterable<Figure> {
  const costs: Cost[] = [];
  for (const fleet of fleets) {
    costs.push(
      await measure(fleet, round => request(fleet, `once-${round}`), ROUNDS),
    );
  }
  const [few, many] = fleets.map(({ pulls }) => `${pulls} pull requests`);
  yield {
    title: 'Calls to the Git host for one request, as open pull requests grow',
    unit: '',
    numerator: { label: many, value: costs[1].calls },
    denominator: { label: few, value: costs[0].calls },
    target: { atMost: 1 },
  };
  yield {
    title: 'Bytes from the Git host for that request',
    unit: 'kB',
    numerator: { label: many, value: costs[1].bytes / 1000 },
    denominator: { label: few, value: costs[0].bytes / 1000 },
    target: { atMost: 2 },
  };

  const [fleet] = fleets;
  const { gitea, state } = fleet.sandbox;
  for (const use of range(1, USES + 1)) {
    const branch = `clusterbook/reused${use === 1 ? '' : `.${use}`}`;
    const number = await openUnrelated(fleet.sandbox, branch);
    await gitea.client.closePullRequest(state.gitea.repo, number);
  }
  const reused = await measure(fleet, () => request(fleet, 'reused'), ROUNDS);
  yield {
    title: `More calls for a name that was used ${USES} times`,
    unit: '',
    value: reused.calls - costs[0].calls,
    target: { atMost: 2 },
  };
}

export async function* changeFigures(
  fleet: BusyFleet,
  measure: Measure,
): AsyncIterable<Figure> {
  const plan = (size: number, more: object, query = ''): Promise<ChangePlan> =>
    fleet.call(`${API}/changes/plans${query}`, {
      resources: range(size).map(refOf),
      patch: patch('planned'),
      ...more,
    });

  const readsFiles = ({ path }: Call): boolean => /contents|archive/.test(path);
  const previewed = Math.min(100, fleet.size);
  const again = await measure(fleet, () => plan(previewed, {}), 1, readsFiles);
  yield {
    title: `Reads of files for a second preview of ${previewed} clusters`,
    unit: '',
    value: again.calls,
    target: { atMost: 0 },
  };

  for (const [what, wanted] of [
    ['a label', patch('planned')],
    ['a component', { components: { cloudnativePg: true } }],
  ] as const) {
    const wave = (size: number): Promise<Cost> =>
      measure(
        fleet,
        async () => {
          const { items } = await plan(size, { patch: wanted, waveSize: 10 });
          const { changed, ...others } = countBy(items, 'outcome');
          if (changed !== 10) {
            throw new Error(`No wave of 10: ${JSON.stringify(others)}`);
          }
        },
        ROUNDS,
      );
    const [few, many] = [await wave(20), await wave(fleet.size)];
    yield {
      title: `CPU time to plan a wave of 10 that sets ${what}`,
      unit: 'ms',
      numerator: { label: `out of ${fleet.label}`, value: many.cpu },
      denominator: { label: 'out of 20', value: few.cpu },
      target: { atMost: 5 },
    };
  }

  const leaving = { resource: refOf(2), mode: 'keep', confirm: 'cluster-2' };
  await fleet.call(`${API}/changes`, {
    resources: [refOf(0)],
    patch: patch('planned'),
  });
  await fleet.call(`${API}/decommissions`, leaving);
  const waiting = await measure(
    fleet,
    async () => {
      const { items } = await plan(1, {}, '?refresh=false');
      await fleet.call(
        `${API}/decommissions/${leaving.resource}?refresh=false`,
      );
      if (items[0].outcome !== 'proposed') {
        throw new Error(
          `There is nothing to wait for: ${JSON.stringify(items)}`,
        );
      }
    },
    ROUNDS,
  );
  yield {
    title: 'Calls for each look of a waiting set and decommission',
    unit: '',
    value: waiting.calls,
    target: { atMost: 0 },
  };
}
