import type {
  ChangePlan,
  ChangeRequest,
  ChangeResponse,
} from '@cluster-registration/backstage-plugin-cluster-registration-common';
import type { Figure, OnStop } from '../Benchmark';
import { scaled } from '../support/scaled';
import { type Fleet, startFleet } from '../support/startFleet';
import { timeSideBySide } from '../timeSideBySide';

const MANY = scaled(1_000);
const FEW = MANY / 10;
const ROUNDS = 3;

function requestFor(count: number): ChangeRequest {
  return {
    resources: Array.from(
      { length: count },
      (_, index) => `fleet/cluster-registration/team-payments/cluster-${index}`,
    ),
    patch: { spec: { annotations: { 'example.org/reviewed': 'yes' } } },
  };
}

/** With the reads from Git, each cluster's dry run and each diff. */
async function plan({ call }: Fleet, count: number): Promise<void> {
  const { items, diffs } = await call<ChangePlan>(
    '/cluster-registration/changes/plans',
    requestFor(count),
  );
  const amiss = items.find(
    ({ outcome, findings }) =>
      outcome !== 'changed' ||
      findings.some(({ code }) => code === 'not-checked'),
  );
  if (amiss || diffs.length !== count) {
    throw new Error(
      `Not all were checked and changed: ${JSON.stringify(amiss)}`,
    );
  }
}

async function countCommits({ call, sandbox }: Fleet): Promise<number> {
  const { client } = sandbox.gitea;
  const { repo } = sandbox.state.gitea;
  await call<ChangeResponse>('/cluster-registration/changes', requestFor(MANY));
  const pulls = await client.listPullRequests(repo);
  const [before, after] = await Promise.all([
    client.listFiles(repo),
    client.listFiles(repo, pulls[0].head.sha),
  ]);
  const edited = [...after].filter(([path, blob]) => before.get(path) !== blob);
  if (pulls.length !== 1 || edited.length !== MANY) {
    throw new Error(`${pulls.length} pull requests, ${edited.length} files.`);
  }
  const commits = await client.request<unknown[]>(
    'GET',
    `/repos/${repo}/pulls/${pulls[0].number}/commits?files=false&verification=false`,
  );
  return commits.length;
}

/** One change to many clusters, through the backend's API. */
export default async function* change(onStop: OnStop): AsyncIterable<Figure> {
  const fleet = await startFleet(MANY, onStop);
  const times = await timeSideBySide(
    { few: () => plan(fleet, FEW), many: () => plan(fleet, MANY) },
    ROUNDS,
  );
  yield {
    title: 'Planning a change to ten times as many clusters',
    unit: 'ms',
    numerator: { label: fleet.label, value: times.many },
    denominator: { label: `${FEW} of them`, value: times.few },
    target: { atMost: 12 },
  };
  yield {
    title: `Commits for the change to ${fleet.label}`,
    unit: '',
    value: await countCommits(fleet),
    target: { atMost: 1 },
  };
}
