import {
  type Impact,
  type LiveResource,
  impactOf,
  readApplicationSet,
} from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';
import {
  KINDS,
  type KubernetesClient,
  Random,
  refTo,
  startSetController,
  waitFor,
} from '@cluster-registration/sandbox';
import { expect, test } from '@playwright/test';
import { countBy, difference, intersection } from 'lodash';
import { randomLabels, randomSet } from './randomSets';

const SETS = Number(process.env.IMPACT_CASES ?? 40);
const SEED = Number(process.env.IMPACT_SEED ?? 1);
const CLUSTERS = ['alpha', 'bravo', 'delta'];
const REFRESH = 'argocd.argoproj.io/application-set-refresh';
const PATIENCE = { timeoutMs: 200_000, intervalMs: 250 };

type Labels = Record<string, string>;
/** The Applications that are not being deleted, and whether each would take its workloads along. */
type Applications = Map<string, 'deleted' | 'left'>;

function secretOf(name: string, labels: Labels) {
  const { metadata, ...kind } = refTo(KINDS.secret, name, 'argocd');
  return {
    ...kind,
    metadata: {
      ...metadata,
      labels: { ...labels, 'argocd.argoproj.io/secret-type': 'cluster' },
    },
    stringData: { name, server: `https://127.0.0.1:1/${name}`, config: '{}' },
  };
}

async function listApplications(
  client: KubernetesClient,
): Promise<Applications> {
  const all = await client.list<LiveResource>(KINDS.application);
  return new Map(
    all
      .filter(({ metadata }) => !metadata.deletionTimestamp)
      .map(({ metadata: { name, finalizers = [] } }) => [
        name,
        finalizers.some(each => each.startsWith('resources-finalizer.'))
          ? 'deleted'
          : 'left',
      ]),
  );
}

/** Waits until the controller has been through every set with the Secrets as they are now. */
async function settle(
  client: KubernetesClient,
  round: string,
): Promise<Applications> {
  // Its cache has the Secrets in order, so once it has seen this one it has seen the others.
  await client.apply(secretOf('canary', { env: 'dev', round }));
  await client.apply({
    ...refTo(KINDS.applicationSet, 'canary', 'argocd'),
    spec: {
      generators: [{ clusters: { selector: { matchLabels: { round } } } }],
      template: {
        metadata: { name: round },
        spec: { project: 'default', destination: { name: 'canary' } },
      },
    },
  });
  await waitFor(
    'the canary',
    async () => (await listApplications(client)).has(round),
    PATIENCE,
  );
  for (const set of await client.list(KINDS.applicationSet)) {
    await client.patch(set, {
      metadata: { annotations: { [REFRESH]: 'true' } },
    });
  }
  // It takes the annotation off when it is done, and stops short of that on an error.
  await waitFor(
    'every set to be reconciled',
    async () =>
      (await client.list<LiveResource>(KINDS.applicationSet)).every(
        ({ metadata, status }) =>
          !metadata.annotations?.[REFRESH] ||
          status?.conditions?.some(
            each => each.type === 'ErrorOccurred' && each.status === 'True',
          ),
      ),
    PATIENCE,
  );
  return listApplications(client);
}

/** Holds one set's impact on one cluster against what happened. Answers with what kind of case it was. */
function compare(
  impact: Impact,
  before: Applications,
  after: Applications,
  about: string,
): string[] {
  const [was, is] = [before, after].map(each => [...each.keys()].sort());
  const happened = {
    created: difference(is, was),
    removed: difference(was, is),
    kept: intersection(was, is),
  };
  const [undecided] = impact.undecided;
  const lists = Object.keys(happened) as (keyof typeof happened)[];
  for (const list of lists) {
    const predicted = impact[list].flatMap(each => each.applications).sort();
    const verb = (
      { created: 'create', removed: 'remove', kept: undefined } as const
    )[list];
    const isOpen = undecided && (!verb || undecided.may?.includes(verb));
    expect
      .soft(happened[list], `${list}, ${about}`)
      .toEqual(isOpen ? expect.arrayContaining(predicted) : predicted);
  }
  for (const { applications, workloads } of impact.removed) {
    expect
      .soft(
        applications.map(name => before.get(name)),
        `workloads, ${about}`,
      )
      .toEqual(applications.map(() => workloads));
  }
  return undecided
    ? ['undecided']
    : ['decided', ...lists.filter(list => happened[list].length)];
}

// eslint-disable-next-line no-empty-pattern
test('on random sets and labels, the impact is what the ApplicationSet controller then does', async ({}, info) => {
  const random = new Random(SEED, 'impact');
  const sets = Array.from({ length: SETS }, (_, at) =>
    randomSet(`s${at}`, random),
  );
  const { client, stop } = await startSetController(info.outputPath('logs'));
  const cases: string[] = [];
  try {
    let labels: Labels[] = [];
    let applications: Applications = new Map();
    for (const round of ['register', 'change']) {
      const next = CLUSTERS.map(() => randomLabels(random));
      for (const [at, name] of CLUSTERS.entries()) {
        await client.apply(secretOf(name, next[at]));
      }
      for (const set of round === 'register' ? sets : []) {
        await client.apply(set);
      }
      const then = await settle(client, round);
      for (const written of sets) {
        const set = readApplicationSet(JSON.parse(JSON.stringify(written)));
        CLUSTERS.forEach((name, at) => {
          const [before, after] = [labels[at], next[at]].map(
            each => each && { labels: each, annotations: {} },
          );
          const [was, is] = [applications, then].map(
            all =>
              new Map(
                [...all].filter(([each]) =>
                  each.startsWith(`${set.metadata.name}-${name}`),
                ),
              ),
          );
          const input = { name, sets: [set], before, after };
          const about = JSON.stringify({
            name,
            before,
            after,
            spec: written.spec,
          });
          cases.push(...compare(impactOf(input), was, is, about));
          // The portal also knows the Applications of a cluster that is registered.
          const existing = [...was].map(([each, workloads]) => ({
            name: each,
            workloads,
          }));
          if (before) {
            compare(
              impactOf({ ...input, existing: new Map([[set, existing]]) }),
              was,
              is,
              `as seen, ${about}`,
            );
          }
        });
      }
      [labels, applications] = [next, then];
    }
  } finally {
    await stop();
  }

  const counts = countBy(cases);
  info.annotations.push({ type: 'cases', description: JSON.stringify(counts) });
  process.stdout.write(`${JSON.stringify(counts)}\n`);
  // It must not pass by deciding nothing, or by selecting nothing.
  const total = SETS * CLUSTERS.length * 2;
  expect(counts.decided).toBeGreaterThan(total * 0.8);
  expect(counts.undecided).toBeGreaterThan(0);
  for (const list of ['created', 'removed', 'kept']) {
    expect(counts[list], list).toBeGreaterThan(total * 0.02);
  }
});
