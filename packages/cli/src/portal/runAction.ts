import type { JsonObject } from '@backstage/types';
import type { Finding } from '@cluster-registration/backstage-plugin-cluster-registration-common';
import { CliError, EXIT } from '../CliError';
import type { Terminal } from '../output/Terminal';
import type { Portal } from './Portal';
import { runTemplate } from './runTemplate';

/** What every action answers. */
export type ActionOutput = JsonObject & {
  result: 'created' | 'updated' | 'unchanged';
  pullRequests?: { url: string; entityRefs: string[] }[];
  pullRequestUrl?: string;
  warnings?: string[];
};

type ActionRun = {
  template: string;
  values: object;
  /** The further outputs that the command needs. */
  needs?: string[];
  /** Adds the file and line to a finding about a field. */
  locate?(finding: Finding): Finding;
};

export const RESULTS: Record<ActionOutput['result'], string> = {
  created: 'Opened',
  updated: 'Updated',
  unchanged: 'Already proposed in',
};

/** A task passes on only text: a line for each finding, led by its field. */
function toFindings(refusal: string, locate: ActionRun['locate']): Finding[] {
  return refusal.split('\n').map(line => {
    const [, path = '', message = line] =
      line.match(/^((?:metadata|spec)\b\S*): (.*)$/) ?? [];
    const finding: Finding = {
      severity: 'error',
      code: 'refused',
      path,
      message,
    };
    return path && locate ? locate(finding) : finding;
  });
}

/** Runs one of our templates, reports its warnings, and throws its refusal. */
export async function runAction<More = object>(
  { template, values, needs = [], locate }: ActionRun,
  portal: Portal,
  terminal: Terminal,
): Promise<ActionOutput & More> {
  const task = await runTemplate(portal, template, values);
  if (task.outcome === 'refused') {
    throw CliError.refusing(toFindings(task.message, locate));
  }
  const { links: _links, text: _text, ...output } = task.output;
  const needed = ['result', ...needs];
  if (needed.some(name => !output[name])) {
    throw new CliError(
      EXIT.failed,
      `The task ran, but the portal’s ${template} template does not pass on the action’s ${needed.join(' and ')}. Add them to its output.`,
      output,
    );
  }
  const passedOn = output as ActionOutput & More;
  passedOn.warnings?.forEach(warning => terminal.report(`warning: ${warning}`));
  return passedOn;
}
