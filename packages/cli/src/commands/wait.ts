import { EXIT, type ExitCode } from '../CliError';
import { readKubeconfigHashes } from '../files/readKubeconfigHashes';
import { describeStatus } from '../fleet/describeStatus';
import type { WaitOptions } from '../options/withWaitGoal';
import type { Terminal } from '../output/Terminal';
import type { Portal } from '../portal/Portal';
import type { NameFilter } from '../fleet/readFleet';
import { waitUntilReady } from '../fleet/waitUntilReady';

export async function wait(
  name: string,
  options: NameFilter & WaitOptions & { kubeconfig?: string },
  portal: Portal,
  terminal: Terminal,
): Promise<ExitCode> {
  const kubeconfigHashes = readKubeconfigHashes(options.kubeconfig);
  const resource = await waitUntilReady(
    { name, scope: options, kubeconfigHashes, goal: options.for },
    portal,
    terminal,
  );
  terminal.printResult(resource, describeStatus(resource));
  return EXIT.done;
}
