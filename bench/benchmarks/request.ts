import {
  type PlanResponse,
  writeYaml,
} from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';
import { GiteaClient } from '@cluster-registration/sandbox';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Ratio } from '../Benchmark';
import { type Fleet, startFleet } from '../support/startFleet';
import { variedRegistration } from '../support/variedRegistration';
import { median, timeSideBySide } from '../timeSideBySide';

const SIZES = [10, 10_000];
const ROUNDS = 9;
const SPEC = { platform: { cicd: { tekton: true } } };

type Round = { ours: number; floor: number; calls: number };

async function runTask(
  { call }: Fleet,
  template: string,
  values: object,
): Promise<void> {
  const { id } = await call<{ id: string }>('/scaffolder/v2/tasks', {
    templateRef: `template:default/${template}`,
    values,
  });
  for (;;) {
    const { status } = await call<{ status: string }>(
      `/scaffolder/v2/tasks/${id}`,
    );
    if (status === 'completed') {
      return;
    }
    if (status === 'failed') {
      throw new Error(
        `The task failed: ${JSON.stringify(await call(`/scaffolder/v2/tasks/${id}/events`))}`,
      );
    }
    // Asking often costs CPU, which only the short task can spare.
    await sleep(template === 'empty' ? 5 : 250);
  }
}

async function timeOurs(
  fleet: Fleet,
  name: string,
): Promise<Pick<Round, 'ours' | 'calls'>> {
  const { calls } = fleet.git;
  calls.length = 0;
  const startedAt = performance.now();
  await runTask(fleet, 'register-cluster', {
    name,
    owner: 'payments',
    spec: SPEC,
  });
  const opened = calls.find(
    ({ method, path }) => method === 'POST' && path.endsWith('/pulls'),
  );
  if (!opened) {
    throw new Error(`No pull request was opened for ${name}.`);
  }
  return { ours: opened.answeredAt - startedAt, calls: calls.length };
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
  const startedAt = performance.now();
  await runTask(fleet, 'empty', {});
  await gitea.request('POST', `/repos/${repo}/contents`, {
    branch: 'main',
    new_branch: name,
    files: [
      {
        operation: 'create',
        path: `clusters/team-payments/${name}.yaml`,
        content,
      },
    ],
  });
  await gitea.openPullRequest(repo, { head: name, title: name });
  return performance.now() - startedAt;
}

/** Closes what a round opened, and lets Gitea's background work on it finish. */
async function settle({ sandbox: { gitea, state } }: Fleet): Promise<void> {
  for (const { number } of await gitea.client.listPullRequests(
    state.gitea.repo,
  )) {
    await gitea.client.closePullRequest(state.gitea.repo, number);
  }
  await sleep(3_000);
}

async function timeRound(fleet: Fleet, round: number): Promise<Round> {
  await settle(fleet);
  const floor = await timeFloor(fleet, `bare-${round}`);
  await settle(fleet);
  return { floor, ...(await timeOurs(fleet, `timed-${round}`)) };
}

async function check({ call }: Fleet, round: number): Promise<void> {
  const request = { name: `typed-${round}`, owner: 'payments', spec: SPEC };
  const { action, findings } = await call<PlanResponse>(
    '/cluster-registration/requests/plans',
    request,
  );
  if (action !== 'create' || findings.length > 0) {
    throw new Error(`The check did not pass: ${JSON.stringify(findings)}`);
  }
}

async function measure([small, large]: Fleet[]): Promise<Ratio[]> {
  const rounds: Round[][] = [[], []];
  for (let round = 0; round <= ROUNDS; round++) {
    rounds[0].push(await timeRound(small, round));
    rounds[1].push(await timeRound(large, round));
  }
  // Round 0 only warms up.
  const valuesOf = (index: number, key: keyof Round): number[] =>
    rounds[index].slice(1).map(round => round[key]);
  // The poll in the background adds calls to some rounds, and to more of them the longer they take.
  const calls = (index: number): number =>
    Math.min(...valuesOf(index, 'calls'));
  const checks = await timeSideBySide(
    {
      small: round => check(small, round),
      large: round => check(large, round),
    },
    60,
  );

  return [
    ...SIZES.map((size, index) => ({
      title: `Submit to open pull request with ${size} clusters, against the floor`,
      unit: 'ms',
      numerator: {
        label: 'register-cluster',
        value: median(valuesOf(index, 'ours')),
      },
      denominator: {
        label: 'an empty template and two Gitea calls',
        value: median(valuesOf(index, 'floor')),
      },
      target: { atMost: 1.25 },
    })),
    {
      title: 'Calls to the Git host for one request',
      unit: 'calls',
      numerator: { label: `${SIZES[1]} clusters`, value: calls(1) },
      denominator: { label: `${SIZES[0]} clusters`, value: calls(0) },
      target: { atMost: 1 },
    },
    {
      title: 'The form’s check',
      unit: 'ms',
      numerator: { label: `${SIZES[1]} clusters`, value: checks.large },
      denominator: { label: `${SIZES[0]} clusters`, value: checks.small },
      target: { atMost: 1.5 },
    },
  ];
}

/** A request through the scaffolder, and the form's check, on a small and a large fleet. */
export default async function request(): Promise<Ratio[]> {
  const stops: (() => unknown)[] = [];
  try {
    const fleets: Fleet[] = [];
    for (const size of SIZES) {
      fleets.push(await startFleet(size, stop => stops.unshift(stop)));
    }
    return await measure(fleets);
  } finally {
    for (const stop of stops) {
      await stop();
    }
  }
}
