import type {
  Finding,
  SourceDocument,
} from '@cluster-registration/backstage-plugin-cluster-registration-common';
import { CliError, EXIT, type ExitCode } from '../CliError';
import { readKubeconfigHashes } from '../files/readKubeconfigHashes';
import { type Choices, readRequest } from '../files/readRequest';
import { describeStatus } from '../output/describeStatus';
import type { Terminal } from '../output/Terminal';
import type { Portal } from '../portal/Portal';
import { runTemplate } from '../portal/runTemplate';
import { waitUntilReady } from '../portal/waitUntilReady';

export type RequestOptions = Choices & {
  wait?: boolean;
  kubeconfig?: string;
  json?: boolean;
};

type ActionOutput = {
  result: 'created' | 'updated' | 'unchanged';
  pullRequestUrl?: string;
  resourceRef: string;
  warnings?: string[];
};

const RESULTS: Record<ActionOutput['result'], string> = {
  created: 'Opened',
  updated: 'Updated',
  unchanged: 'Already proposed in',
};

/** A task passes on only text: a line for each finding, led by its field. */
function toFindings(
  refusal: string,
  locate: SourceDocument['locate'],
): Finding[] {
  return refusal.split('\n').map(line => {
    const [, path = '', message = line] =
      line.match(/^((?:metadata|spec)\b\S*): (.*)$/) ?? [];
    const finding: Finding = {
      severity: 'error',
      code: 'refused',
      path,
      message,
    };
    return path ? locate(finding) : finding;
  });
}

export async function request(
  file: string,
  options: RequestOptions,
  portal: Portal,
  terminal: Terminal,
): Promise<ExitCode> {
  const { values, locate } = readRequest(file, options);
  const kubeconfigHashes =
    options.kubeconfig === undefined
      ? undefined
      : readKubeconfigHashes(options.kubeconfig);

  const task = await runTemplate(portal, 'register-cluster', values);
  if (task.outcome === 'refused') {
    throw CliError.refusing(toFindings(task.message, locate));
  }
  const { links: _links, ...output } = task.output;
  const {
    result,
    pullRequestUrl,
    resourceRef,
    warnings = [],
  } = output as ActionOutput;
  if (!result || !resourceRef) {
    throw new CliError(
      EXIT.failed,
      'The task ran, but the portal’s register-cluster template does not pass on the action’s result and resourceRef. Add them to its output.',
      output,
    );
  }
  warnings.forEach(warning => terminal.report(`warning: ${warning}`));
  terminal[options.json ? 'report' : 'print'](
    pullRequestUrl
      ? `${RESULTS[result]} ${pullRequestUrl}`
      : `${values.name} is already in Git with these values.`,
  );

  const resource = options.wait
    ? await waitUntilReady(
        { name: resourceRef, pullRequestUrl, kubeconfigHashes },
        portal,
        terminal,
      ).catch((error: unknown) => {
        throw error instanceof CliError ? error.after(output) : error;
      })
    : undefined;
  if (options.json) {
    terminal.printJson({ ...output, ...resource });
  } else if (resource) {
    terminal.print(describeStatus(resource));
  }
  return EXIT.done;
}
