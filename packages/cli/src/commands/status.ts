import { EXIT, type ExitCode, failure, outageError } from '../CliError';
import { describeStatus } from '../fleet/describeStatus';
import type { Terminal } from '../output/Terminal';
import { describeAbsence, requireRef } from '../fleet/lookUp';
import type { Portal } from '../portal/Portal';
import { type NameFilter, readResource } from '../fleet/readFleet';

export async function status(
  name: string,
  options: NameFilter,
  portal: Portal,
  terminal: Terminal,
): Promise<ExitCode> {
  const ref = await requireRef(portal, name, options);
  const { resource, outage } = await readResource(portal, ref);
  if (resource && !terminal.json) {
    terminal.print(describeStatus(resource));
  }
  if (outage) {
    const doubt = resource
      ? 'This state may be old.'
      : `It cannot tell whether ${name} exists.`;
    throw outageError(`${outage} ${doubt}`, resource);
  }
  if (!resource) {
    throw failure(describeAbsence(name));
  }
  terminal.printResult(resource);
  return EXIT.done;
}
