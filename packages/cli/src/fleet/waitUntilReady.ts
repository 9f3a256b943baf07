import { CliError, failure, outageError } from '../CliError';
import { describeComponents } from './describeComponents';
import { describeSummary } from './describeStatus';
import type { Terminal } from '../output/Terminal';
import { type Expectations, evaluateWait } from './evaluateWait';
import { describeAbsence, lookUp } from './lookUp';
import type { Portal } from '../portal/Portal';
import { type Resource, type NameFilter, readResource } from './readFleet';

export type Wait = Expectations & { name: string; scope?: NameFilter };

// The portal learns of a push, or another replica's pull request, only at its
// next look at Git. A merge can also leave a moment with neither.
const ABSENCE_MS = 60_000;
const DISAPPEARANCE_MS = 10_000;

/** Reports each step of a resource, and returns it once it is ready. */
export async function waitUntilReady(
  wait: Wait,
  portal: Portal,
  terminal: Terminal,
): Promise<Resource> {
  let seen: Resource | undefined;
  let absentSince: number | undefined;
  let state: string | undefined;

  function goOn(text: string): undefined {
    if (text !== state) {
      terminal.report(text);
    }
    state = text;
    return undefined;
  }

  function tolerateAbsence(message: string): undefined {
    absentSince ??= Date.now();
    if (Date.now() - absentSince > (seen ? DISAPPEARANCE_MS : ABSENCE_MS)) {
      throw failure(message);
    }
    return goOn(`${wait.name} cannot be found. Looking a little longer.`);
  }

  async function look(refresh?: true): Promise<Resource | undefined> {
    const name = seen?.resourceRef ?? wait.name;
    const found = await lookUp(portal, name, wait.scope ?? {});
    if (found.outcome === 'absent') {
      return tolerateAbsence(found.message);
    }
    const { resource, outage } = await readResource(
      portal,
      found.resourceRef,
      refresh,
    );
    if (outage) {
      seen = resource ?? seen;
      state ??= resource?.status && describeSummary(resource.status);
      throw outageError(outage);
    }
    if (!resource) {
      return tolerateAbsence(
        seen
          ? `${seen.ref.name} is gone: its pull request was closed, or its file removed.`
          : describeAbsence(name),
      );
    }
    [seen, absentSince] = [resource, undefined];
    const { outcome, text } = evaluateWait(resource, wait);
    if (outcome === 'waiting') {
      return goOn(text);
    }
    // A merge that the portal has not seen yet would make this the state before the change.
    if (!refresh) {
      return look(true);
    }
    if (outcome === 'failed') {
      const details = resource.argoCd ? describeComponents(resource) : [];
      throw failure([text, ...details].join('\n'));
    }
    return resource;
  }

  try {
    return await portal.poll(
      () => look(),
      () => `The last state was: ${state ?? 'not known.'}`,
    );
  } catch (error) {
    throw error instanceof CliError ? error.after(seen) : error;
  }
}
