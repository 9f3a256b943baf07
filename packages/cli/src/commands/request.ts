import { CliError, EXIT, type ExitCode } from '../CliError';
import { readKubeconfigHashes } from '../files/readKubeconfigHashes';
import { type Choices, readRequest } from '../files/readRequest';
import { describeStatus } from '../fleet/describeStatus';
import type { WaitOptions } from '../options/withWaitGoal';
import type { Terminal } from '../output/Terminal';
import type { Portal } from '../portal/Portal';
import { RESULTS, runAction } from '../portal/runAction';
import { waitUntilReady } from '../fleet/waitUntilReady';

export type RequestOptions = Choices &
  WaitOptions & {
    wait?: boolean;
    kubeconfig?: string;
  };

export async function request(
  file: string,
  options: RequestOptions,
  portal: Portal,
  terminal: Terminal,
): Promise<ExitCode> {
  const { template, values, locate } = await readRequest(file, options, portal);
  const kubeconfigHashes = readKubeconfigHashes(options.kubeconfig);

  const output = await runAction<{
    resourceRef: string;
    applications?: string[];
  }>({ template, values, needs: ['resourceRef'], locate }, portal, terminal);
  const { result, pullRequestUrl, resourceRef } = output;
  terminal.say(
    pullRequestUrl
      ? `${RESULTS[result]} ${pullRequestUrl}`
      : `${values.name} is already in Git with these values.`,
  );
  output.applications?.forEach(line => terminal.report(line));

  const resource = options.wait
    ? await waitUntilReady(
        {
          name: resourceRef,
          pullRequestUrl,
          kubeconfigHashes,
          goal: options.for,
        },
        portal,
        terminal,
      ).catch((error: unknown) => {
        throw error instanceof CliError ? error.after(output) : error;
      })
    : undefined;
  terminal.printResult(
    { ...output, ...resource },
    resource && describeStatus(resource),
  );
  return EXIT.done;
}
