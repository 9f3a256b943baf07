import type { JsonObject } from '@backstage/types';
import type { Finding } from '@cluster-registration/backstage-plugin-cluster-registration-common';
import { failure } from '../CliError';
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
  locate?(finding: Finding): Finding;
};

export const RESULTS: Record<ActionOutput['result'], string> = {
  created: 'Opened',
  updated: 'Updated',
  unchanged: 'Already proposed in',
};

/** Runs one of our templates, reports its warnings, and throws its refusal. */
export async function runAction<More = object>(
  { template, values, needs = [], locate }: ActionRun,
  portal: Portal,
  terminal: Terminal,
): Promise<ActionOutput & More> {
  const {
    links: _links,
    text: _text,
    ...output
  } = await runTemplate(portal, template, values, locate);
  const needed = ['result', ...needs];
  if (needed.some(name => !output[name])) {
    throw failure(
      `The task ran, but the portal’s ${template} template does not pass on the action’s ${needed.join(' and ')}. Add them to its output.`,
      output,
    );
  }
  const passedOn = output as ActionOutput & More;
  passedOn.warnings?.forEach(warning => terminal.report(`warning: ${warning}`));
  return passedOn;
}
