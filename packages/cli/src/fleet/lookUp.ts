import {
  didYouMean,
  parseResourceRef,
} from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';
import { failure, outageError, usageError } from '../CliError';
import type { Portal } from '../portal/Portal';
import { type NameFilter, listResources } from './readFleet';

type Match =
  | { outcome: 'found'; resourceRef: string }
  | { outcome: 'absent'; message: string };

export function describeAbsence(name: string): string {
  return `There is no ${JSON.stringify(name)} that this token may see.`;
}

/** Finds the one resource that a name stands for. */
export async function lookUp(
  portal: Portal,
  name: string,
  { target, profile, namespace }: NameFilter,
): Promise<Match> {
  if (parseResourceRef(name)) {
    return { outcome: 'found', resourceRef: name };
  }
  if (!/^[\w.-]+$/.test(name)) {
    throw usageError(
      `${JSON.stringify(name)} is neither a name nor <target>/<profile>/<namespace>/<name>.`,
    );
  }

  const { items, exhaustive, outage } = await listResources(portal, {
    target: target ? [target] : [],
    profile: profile ? [profile] : [],
    namespace: namespace ? [namespace] : [],
  });
  const candidates = items
    .filter(({ ref }) => ref.name === name)
    .map(({ resourceRef }) => resourceRef);
  if (candidates.length > 1) {
    throw usageError(
      [
        `${candidates.length} resources are named ${name}. Add --namespace, --profile or --target, or give one in full:`,
        ...candidates,
      ].join('\n  '),
      { candidates },
    );
  }
  if (candidates.length === 1) {
    return { outcome: 'found', resourceRef: candidates[0] };
  }
  if (!exhaustive) {
    throw outageError(
      `${outage ?? 'The portal has not read every repository and cluster yet.'} So it cannot tell whether ${name} exists.`,
    );
  }
  const hint = didYouMean(
    name,
    items.map(({ ref }) => ref.name),
  );
  const message = `${describeAbsence(name)} ${hint ?? ''}`.trim();
  return { outcome: 'absent', message };
}

/** The reference of the one resource that a name stands for, which must exist. */
export async function requireRef(
  portal: Portal,
  name: string,
  within: NameFilter,
): Promise<string> {
  const found = await lookUp(portal, name, within);
  if (found.outcome === 'absent') {
    throw failure(found.message);
  }
  return found.resourceRef;
}
