import { EXIT, type ExitCode } from '../CliError';
import { readKubeconfigHashes } from '../files/readKubeconfigHashes';
import { describeStatus } from '../output/describeStatus';
import type { Terminal } from '../output/Terminal';
import type { Portal } from '../portal/Portal';
import type { Scope } from '../portal/readFleet';
import { waitUntilReady } from '../portal/waitUntilReady';

export async function wait(
  name: string,
  options: Scope & { kubeconfig?: string; json?: boolean },
  portal: Portal,
  terminal: Terminal,
): Promise<ExitCode> {
  const kubeconfigHashes =
    options.kubeconfig === undefined
      ? undefined
      : readKubeconfigHashes(options.kubeconfig);
  const resource = await waitUntilReady(
    { name, scope: options, kubeconfigHashes },
    portal,
    terminal,
  );
  if (options.json) {
    terminal.printJson(resource);
  } else {
    terminal.print(describeStatus(resource));
  }
  return EXIT.done;
}
