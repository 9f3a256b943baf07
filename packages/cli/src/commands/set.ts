import {
  type ChangePlan,
  type ChangeRequest,
  PREVIEW_OUTDATED,
  type PlannedChange,
  hasErrors,
} from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';
import uniqBy from 'lodash/uniqBy';
import { askForPlan } from '../change/askForPlan';
import { describeItems, describeNotes } from '../change/describePlan';
import { type ChangeOptions, toChangeRequest } from '../change/toChangeRequest';
import { waitForRollout } from '../change/waitForRollout';
import {
  CliError,
  EXIT,
  type ExitCode,
  failure,
  outageError,
  refusalError,
} from '../CliError';
import type { Terminal } from '../output/Terminal';
import type { Portal } from '../portal/Portal';
import { type ActionOutput, RESULTS, runAction } from '../portal/runAction';

type SetOptions = ChangeOptions & {
  dryRun?: boolean;
  wait?: boolean;
};

type Output = ActionOutput & {
  outcomes: Record<string, PlannedChange['outcome']>;
};

const MAX_PREVIEWS = 3;

const FLAG_HINTS: Record<string, string> = {
  unconfirmed: 'Add --confirm to go ahead.',
  'some-refused': 'Select fewer, or add --skip-refused.',
};

function refuseIfNeeded({ findings, items }: ChangePlan): void {
  // To the portal this is a warning, but a pipeline must not pass having done nothing.
  if (items.length === 0 && !hasErrors(findings)) {
    throw failure(
      'Nothing that you may see matches the selection. Try the filter with clusterreg list.',
      { items },
    );
  }
  if (hasErrors(findings)) {
    const { message, known } = refusalError(
      findings.map(finding => ({
        ...finding,
        hint: finding.hint && (FLAG_HINTS[finding.code] ?? finding.hint),
      })),
    ).after({ items });
    const outage = findings.every(({ code }) => code === 'unreachable');
    throw (outage ? outageError : failure)(message, known);
  }
}

async function preview(
  request: ChangeRequest,
  portal: Portal,
  terminal: Terminal,
): Promise<ChangePlan> {
  const plan = await askForPlan(portal, request);
  describeItems(plan).forEach(line => terminal.say(line));
  if (plan.findings.some(({ code }) => code === 'unconfirmed')) {
    // The refusal itself names the destructive ones.
    const items = plan.items.map(item => ({
      ...item,
      consequences: item.consequences.filter(
        ({ severity }) => severity !== 'destructive',
      ),
    }));
    describeNotes({ ...plan, items }).forEach(note => terminal.report(note));
  }
  refuseIfNeeded(plan);
  return plan;
}

function having(
  { outcomes }: Output,
  ...wanted: PlannedChange['outcome'][]
): string[] {
  return Object.keys(outcomes).filter(ref => wanted.includes(outcomes[ref]));
}

/** What the waves so far have done together. */
function sum(earlier: Output | undefined, last: Output): Output {
  const all = earlier ? [earlier, last] : [last];
  const changed = all.flatMap(each => having(each, 'changed'));
  return {
    ...last,
    ...earlier,
    result: all.some(({ result }) => result === 'created')
      ? 'created'
      : 'unchanged',
    pullRequests: uniqBy(
      all.flatMap(each => each.pullRequests ?? []),
      'url',
    ),
    warnings: all.flatMap(each => each.warnings ?? []),
    outcomes: {
      ...last.outcomes,
      ...Object.fromEntries(changed.map(ref => [ref, 'changed' as const])),
    },
  };
}

/** Proposes just what it has shown. If the fleet moves on between the two, it shows that first. */
async function previewAndRun(
  request: ChangeRequest,
  portal: Portal,
  terminal: Terminal,
): Promise<Output> {
  const { resources, filter, checkLater: _, ...change } = request;
  for (let count = 1; ; count++) {
    const { previewDigest } = await preview(request, portal, terminal);
    try {
      return await runAction<Pick<Output, 'outcomes'>>(
        {
          template: 'change-cluster',
          values: { resources, filter, change: { ...change, previewDigest } },
          needs: ['outcomes'],
        },
        portal,
        terminal,
      );
    } catch (error) {
      const outdated =
        error instanceof CliError &&
        error.known.findings?.some(
          ({ code }) => code === PREVIEW_OUTDATED.code,
        );
      if (!outdated || count === MAX_PREVIEWS) {
        throw error;
      }
      terminal.say(PREVIEW_OUTDATED.message);
    }
  }
}

async function proposeWave(
  request: ChangeRequest,
  portal: Portal,
  terminal: Terminal,
): Promise<Output> {
  const output = await previewAndRun(request, portal, terminal);
  const { result, pullRequests = [] } = output;
  pullRequests.forEach(({ url }) => terminal.say(`${RESULTS[result]} ${url}`));
  if (pullRequests.length === 0) {
    terminal.say('No changes were proposed.');
  }
  return output;
}

export async function set(
  words: string[],
  options: SetOptions,
  portal: Portal,
  terminal: Terminal,
): Promise<ExitCode> {
  const request = await toChangeRequest(words, options, portal);

  const whole = request.waveSize ? { checkLater: true } : {};

  if (options.dryRun) {
    // A dry run is how one learns what there is to confirm.
    const plan = await preview(
      { ...request, confirm: true, ...whole },
      portal,
      terminal,
    );
    describeNotes(plan).forEach(note => terminal.report(note));
    terminal.printResult(
      plan,
      plan.diffs.map(({ diff }) => `\n${diff}`).join('\n'),
    );
    return EXIT.done;
  }

  let total: Output | undefined;
  try {
    do {
      const wave = await proposeWave(
        // A rollout that runs by itself should not stop half-way at what could be known now.
        options.wait && !total ? { ...request, ...whole } : request,
        portal,
        terminal,
      );
      total = sum(total, wave);
      const underWay = having(wave, 'changed', 'proposed', 'already-so');
      if (options.wait && underWay.length) {
        await waitForRollout(underWay, request, portal, terminal);
      }
    } while (options.wait && having(total, 'later').length);
  } catch (error) {
    throw error instanceof CliError ? error.after(total) : error;
  }
  if (having(total, 'later').length) {
    terminal.say(
      'Run this again for the next wave, or add --wait to go through all.',
    );
  }
  terminal.printResult(total);
  return EXIT.done;
}
