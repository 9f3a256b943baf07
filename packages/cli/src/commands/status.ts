import { CliError, EXIT, type ExitCode } from '../CliError';
import { describeStatus } from '../output/describeStatus';
import type { Terminal } from '../output/Terminal';
import { describeAbsence, lookUp } from '../portal/lookUp';
import type { Portal } from '../portal/Portal';
import { type Scope, readResource } from '../portal/readFleet';

export async function status(
  name: string,
  options: Scope & { json?: boolean },
  portal: Portal,
  terminal: Terminal,
): Promise<ExitCode> {
  const found = await lookUp(portal, name, options);
  if (found.outcome === 'absent') {
    throw new CliError(EXIT.failed, found.message);
  }
  const { resource, outage } = await readResource(portal, found.resourceRef);
  if (resource && !options.json) {
    terminal.print(describeStatus(resource));
  }
  if (outage) {
    const doubt = resource
      ? 'This state may be old.'
      : `It cannot tell whether ${name} exists.`;
    throw new CliError(EXIT.unreachable, `${outage} ${doubt}`, resource);
  }
  if (!resource) {
    throw new CliError(EXIT.failed, describeAbsence(name));
  }
  if (options.json) {
    terminal.printJson(resource);
  }
  return EXIT.done;
}
