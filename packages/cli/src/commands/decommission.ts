import {
  type DecommissionPlan,
  type PlannedMode,
  currentStep,
  describeProgress,
  hasErrors,
} from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';
import { CliError, EXIT, type ExitCode } from '../CliError';
import { describeFinding } from '../output/describeFinding';
import type { Terminal } from '../output/Terminal';
import { lookUp } from '../portal/lookUp';
import type { Portal } from '../portal/Portal';
import type { Scope } from '../portal/readFleet';
import { type ActionOutput, RESULTS, runAction } from '../portal/runAction';

type DecommissionOptions = Scope & {
  mode?: string;
  confirm?: string;
  dryRun?: boolean;
  wait?: boolean;
  json?: boolean;
};

type StepOutput = ActionOutput & { finished: boolean; next: string };

function describeMode({
  id,
  title,
  effects,
  steps,
  findings,
}: PlannedMode): string {
  return [
    `${title} (--mode ${id})`,
    ...effects.map(({ subject, text }) => `  ${subject}: ${text}`),
    ...steps.map(
      (step, index) => `  ${index + 1}. ${step.title} (${step.state})`,
    ),
    ...findings.map(finding => `  ${describeFinding(finding)}`),
  ].join('\n');
}

function chooseMode(
  plan: DecommissionPlan,
  asked: string | undefined,
): PlannedMode {
  const mode = plan.modes.find(({ id }) => id === (asked ?? plan.mode));
  if (!mode) {
    const problem =
      asked === undefined ? '' : `There is no mode ${JSON.stringify(asked)}. `;
    throw new CliError(
      EXIT.usage,
      [
        `${problem}Choose what should become of ${plan.ref.name}:`,
        ...plan.modes.map(describeMode),
      ].join('\n\n'),
      { modes: plan.modes },
    );
  }
  return mode;
}

async function confirmName(
  name: string,
  given: string | undefined,
  terminal: Terminal,
): Promise<void> {
  const typed = given ?? (await terminal.ask(`Type ${name} to go ahead: `));
  if (typed === undefined) {
    throw new CliError(
      EXIT.usage,
      `Nothing was done. To go ahead, add --confirm ${name}.`,
    );
  }
  if (typed !== name) {
    throw new CliError(
      EXIT.failed,
      `Nothing was done, as ${JSON.stringify(typed)} is not ${name}.`,
    );
  }
}

/** Takes each step as it comes due. A pull request that was closed is somebody's "no". */
async function runToEnd(
  readMode: () => Promise<PlannedMode>,
  takeStep: () => Promise<StepOutput>,
  portal: Portal,
  terminal: Terminal,
): Promise<void> {
  const proposed = new Set<string>();
  let state = '';
  await portal.poll(
    async () => {
      const { steps, findings } = await readMode();
      const step = currentStep(steps);
      if (!step) {
        return true;
      }
      if (hasErrors(findings)) {
        throw CliError.refusing(findings);
      }
      if (step.state === 'due' && proposed.has(step.id)) {
        throw new CliError(
          EXIT.failed,
          `The pull request to ${step.title.toLowerCase()} was closed, or undone.`,
        );
      }
      if (step.state !== 'syncing' && !proposed.has(step.id)) {
        await takeStep();
        proposed.add(step.id);
        return undefined;
      }
      const now = `${step.title}: ${step.note ?? `Waiting for ${step.pullRequest?.url} to be merged.`}`;
      if (now !== state) {
        terminal.report((state = now));
      }
      return undefined;
    },
    () => `${state} Run the same command to go on.`.trim(),
  );
}

export async function decommission(
  name: string,
  options: DecommissionOptions,
  portal: Portal,
  terminal: Terminal,
): Promise<ExitCode> {
  const found = await lookUp(portal, name, options);
  if (found.outcome === 'absent') {
    throw new CliError(EXIT.failed, found.message);
  }
  const { resourceRef: resource } = found;
  const readPlan = (): Promise<DecommissionPlan> =>
    portal.call<DecommissionPlan>(
      `/cluster-registration/decommissions/${resource}`,
      body => body.modes,
    );
  const say = (text: string): void =>
    terminal[options.json ? 'report' : 'print'](text);

  const plan = await readPlan();
  if (options.dryRun) {
    const modes = options.mode ? [chooseMode(plan, options.mode)] : plan.modes;
    if (options.json) {
      terminal.printJson({ ...plan, modes });
    } else {
      say(modes.map(describeMode).join('\n\n'));
    }
    return EXIT.done;
  }
  const mode = chooseMode(plan, options.mode);
  // Given the name, nobody is asked, and the action repeats the warnings.
  terminal.report(
    describeMode(options.confirm ? { ...mode, findings: [] } : mode),
  );
  await confirmName(plan.ref.name, options.confirm, terminal);

  const outputs: StepOutput[] = [];
  const takeStep = async (): Promise<StepOutput> => {
    const values = { resource, mode: mode.id, confirm: plan.ref.name };
    const output = await runAction<StepOutput>(
      { template: 'decommission-cluster', values, needs: ['next'] },
      portal,
      terminal,
    );
    if (output.pullRequestUrl) {
      say(`${RESULTS[output.result]} ${output.pullRequestUrl}`);
    }
    outputs.push(output);
    return output;
  };
  const soFar = (): object => ({
    resourceRef: resource,
    mode: mode.id,
    ...(outputs.at(0) ?? { result: 'unchanged' }),
    pullRequests: outputs.flatMap(({ pullRequests = [] }) => pullRequests),
  });

  const end = options.wait
    ? await runToEnd(
        async () => chooseMode(await readPlan(), mode.id),
        takeStep,
        portal,
        terminal,
      ).then(
        () => ({ finished: true, next: describeProgress([]) }),
        (error: unknown) => {
          throw error instanceof CliError ? error.after(soFar()) : error;
        },
      )
    : await takeStep();
  say(end.next);
  if (options.json) {
    terminal.printJson({ ...soFar(), finished: end.finished, next: end.next });
  }
  return EXIT.done;
}
