import {
  type DecommissionPlan,
  currentStep,
  describeProgress,
  whyUnverifiable,
} from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';
import {
  CliError,
  EXIT,
  type ExitCode,
  failure,
  usageError,
} from '../CliError';
import { chooseMode, describeMode } from '../decommission/chooseMode';
import { type PlanCall, runToEnd } from '../decommission/runToEnd';
import type { WaitOptions } from '../options/withWaitGoal';
import type { Terminal } from '../output/Terminal';
import { requireRef } from '../fleet/lookUp';
import type { Portal } from '../portal/Portal';
import { type NameFilter, readResource } from '../fleet/readFleet';
import { type ActionOutput, RESULTS, runAction } from '../portal/runAction';

type DecommissionOptions = NameFilter &
  WaitOptions & {
    mode?: string;
    confirm?: string;
    dryRun?: boolean;
    wait?: boolean;
  };

type StepOutput = ActionOutput & { finished: boolean; next: string };

async function confirmName(
  name: string,
  given: string | undefined,
  terminal: Terminal,
): Promise<void> {
  const typed = given ?? (await terminal.ask(`Type ${name} to go ahead: `));
  if (typed === undefined) {
    throw usageError(`Nothing was done. To go ahead, add --confirm ${name}.`);
  }
  if (typed !== name) {
    throw failure(
      `Nothing was done, as ${JSON.stringify(typed)} is not ${name}.`,
    );
  }
}

/** Where Argo CD is not read, nothing holds a step back until the components are gone. */
async function requireArgoCd(ref: string, portal: Portal): Promise<void> {
  const { resource } = await readResource(portal, ref);
  const reason = whyUnverifiable('healthy', resource?.argoCdUnread);
  if (reason) {
    throw failure(`Nothing was done. ${reason}`);
  }
}

export async function decommission(
  name: string,
  options: DecommissionOptions,
  portal: Portal,
  terminal: Terminal,
): Promise<ExitCode> {
  const resource = await requireRef(portal, name, options);
  const readPlan = (call: PlanCall): Promise<DecommissionPlan> =>
    portal.backend[call](resource, body => body.modes);

  const plan = await readPlan('planDecommission');
  if (options.dryRun) {
    const modes = options.mode ? [chooseMode(plan, options.mode)] : plan.modes;
    terminal.printResult(
      { ...plan, modes },
      modes.map(describeMode).join('\n\n'),
    );
    return EXIT.done;
  }
  const mode = chooseMode(plan, options.mode);
  if (options.for === 'healthy') {
    await requireArgoCd(resource, portal);
  }
  // Given the name, nobody is asked, and the action repeats the warnings.
  terminal.report(
    describeMode(options.confirm ? { ...mode, findings: [] } : mode),
  );
  await confirmName(plan.ref.name, options.confirm, terminal);

  const outputs: StepOutput[] = [];
  const takeStep = async (): Promise<StepOutput> => {
    // The question may have stood for minutes, and later steps follow from the first.
    const isShown =
      !options.confirm &&
      outputs.length === 0 &&
      currentStep(mode.steps)?.state === 'due';
    const values = {
      resource,
      mode: mode.id,
      confirm: plan.ref.name,
      ...(isShown && { summary: { previewDigest: mode.previewDigest } }),
    };
    const output = await runAction<StepOutput>(
      { template: 'decommission-cluster', values, needs: ['next'] },
      portal,
      terminal,
    );
    if (output.pullRequestUrl) {
      terminal.say(`${RESULTS[output.result]} ${output.pullRequestUrl}`);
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
        async call => chooseMode(await readPlan(call), mode.id),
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
  terminal.say(end.next);
  terminal.printResult({ ...soFar(), finished: end.finished, next: end.next });
  return EXIT.done;
}
