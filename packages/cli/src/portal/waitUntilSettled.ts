import {
  PLUGIN_ID,
  type ResourceResponse,
  type Summary,
} from '@cluster-registration/backstage-plugin-cluster-registration-common';
import { CliError, EXIT } from '../CliError';
import type { Terminal } from '../Terminal';
import type { Portal } from './Portal';

// Another replica learns of a new pull request only at its next look at Git.
const ABSENCE_MS = 60_000;

export function describeSummary({
  label,
  explanation,
  message,
  nextStep,
}: Summary): string {
  return [`${label}.`, explanation, message, nextStep]
    .filter(Boolean)
    .join(' ');
}

/** Reports each step of a resource until it is ready or blocked. */
export function waitUntilSettled(
  portal: Portal,
  resourceRef: string,
  terminal: Terminal,
): Promise<Summary> {
  const startedAt = Date.now();
  let last: string | undefined;
  return portal.poll(
    async () => {
      const { ref, summary, unreachable } = await portal.call<ResourceResponse>(
        `/${PLUGIN_ID}/resources/${resourceRef}`,
      );
      if (unreachable.length > 0) {
        throw new CliError(
          EXIT.unreachable,
          `The portal cannot reach ${unreachable.join(' or ')}.`,
        );
      }
      if (!summary) {
        if (last || Date.now() - startedAt > ABSENCE_MS) {
          throw new CliError(
            EXIT.failed,
            `${ref.name} is gone: its pull request was closed, or its file removed.`,
          );
        }
        return undefined;
      }
      if (summary.phase === 'Ready' || summary.phase === 'Blocked') {
        return summary;
      }
      if (describeSummary(summary) !== last) {
        last = describeSummary(summary);
        terminal.report(last);
      }
      return undefined;
    },
    () => `The last state was: ${last ?? 'not known.'}`,
  );
}
