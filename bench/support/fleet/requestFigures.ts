import {
  type PlanResponse,
  writeYaml,
} from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';
import { GiteaClient } from '@cluster-registration/sandbox';
import type { Ratio } from '../../Benchmark';
import { median, timeSideBySide } from '../../timeSideBySide';
import { runTask } from '../runTask';
import type { Fleet } from '../startFleet';
import { untilQuiet } from '../untilQuiet';
import { variedRegistration } from '../variedRegistration';

const ROUNDS = 7;
const SPEC = { platform: { cicd: { tekton: true } } };

type Cost = { ms: number; calls: number };
type Round = { floor: number; plain: Cost; listed: Cost };

async function timeOurs(
  fleet: Fleet,
  name: string,
  owner: string,
): Promise<Cost> {
  await untilQuiet();
  const { calls } = fleet.git;
  calls.length = 0;
  const startedAt = performance.now();
  await runTask(fleet, 'register-cluster', {
    name,
    owner,
    spec: SPEC,
  });
  const opened = calls.find(
    ({ method, path }) => method === 'POST' && path.endsWith('/pulls'),
  );
  if (!opened) {
    throw new Error(`No pull request was opened for ${name}.`);
  }
  return { ms: opened.answeredAt - startedAt, calls: calls.length };
}

async function timeFloor(fleet: Fleet, name: string): Promise<number> {
  const { repo } = fleet.sandbox.state.gitea;
  const gitea = new GiteaClient(
    fleet.git.url,
    fleet.sandbox.environment.GITEA_TOKEN,
  );
  const content = Buffer.from(
    writeYaml(variedRegistration(0, 'team-payments')),
  ).toString('base64');
  await untilQuiet();
  const startedAt = performance.now();
  await runTask(fleet, 'empty', {});
  await gitea.request('POST', `/repos/${repo}/contents`, {
    branch: 'main',
    new_branch: name,
    files: [
      {
        operation: 'create',
        path: `clusters/team-platform/${name}.yaml`,
        content,
      },
    ],
  });
  const { number } = await gitea.openPullRequest(repo, {
    head: name,
    title: name,
  });
  const elapsed = performance.now() - startedAt;
  await gitea.closePullRequest(repo, number);
  return elapsed;
}

/** Our pull requests stay open. Only the payments team's folder has a kustomization. */
async function timeRound(fleet: Fleet, round: number): Promise<Round> {
  return {
    floor: await timeFloor(fleet, `bare-${round}`),
    plain: await timeOurs(fleet, `plain-${round}`, 'platform'),
    listed: await timeOurs(fleet, `listed-${round}`, 'payments'),
  };
}

export async function check({ call }: Fleet, round: number): Promise<void> {
  const request = { name: `typed-${round}`, owner: 'payments', spec: SPEC };
  const { action, findings } = await call<PlanResponse>(
    '/cluster-registration/requests/plans',
    request,
  );
  if (action !== 'create' || findings.length > 0) {
    throw new Error(`The check did not pass: ${JSON.stringify(findings)}`);
  }
}

/**
 * The floor commits one file to a small folder. With the fleet in a kustomization, most
 * of our time over it is Gitea's, for two files in a large folder. The rest is mostly the
 * fresh read of the branch and the pull requests, which keeps a name from going out twice.
 */
function againstFloor(fleet: Fleet, rounds: Round[]): Ratio[] {
  const floor = median(rounds.map(round => round.floor));
  return (['plain', 'listed'] as const).map(way => ({
    title: `Submit to open pull request against the floor, ${fleet.label}${way === 'listed' ? ' in a kustomization' : ''}`,
    unit: 'ms',
    numerator: {
      label: 'ours',
      value: median(rounds.map(round => round[way].ms)),
    },
    denominator: { label: 'floor', value: floor },
    target: { atMost: 1.25 },
  }));
}

/** A request through the scaffolder, and the form's check, on a small and a large fleet. */
export async function* requestFigures(
  small: Fleet,
  large: Fleet,
): AsyncIterable<Ratio> {
  const all: Round[][] = [[], []];
  for (let round = 0; round <= ROUNDS; round++) {
    all[0].push(await timeRound(small, round));
    all[1].push(await timeRound(large, round));
  }
  // Round 0 only warms up.
  const [few, many] = all.map(rounds => rounds.slice(1));
  yield* againstFloor(small, few);
  yield* againstFloor(large, many);

  const calls = (rounds: Round[]): number =>
    median(rounds.map(({ listed }) => listed.calls));
  yield {
    title: 'Calls to the Git host for one request, as the fleet grows',
    unit: '',
    numerator: { label: large.label, value: calls(many) },
    denominator: { label: small.label, value: calls(few) },
    target: { atMost: 1 },
  };

  await untilQuiet();
  const checks = await timeSideBySide(
    {
      small: round => check(small, round),
      large: round => check(large, round),
    },
    60,
  );
  yield {
    title: 'The form’s check, as the fleet grows',
    unit: 'ms',
    numerator: { label: large.label, value: checks.large },
    denominator: { label: small.label, value: checks.small },
    target: { atMost: 1.5 },
  };
}
