import {
  parseResourceRef,
  suggest,
} from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';
import { CliError, EXIT } from '../CliError';
import type { Portal } from './Portal';
import { type Scope, listResources } from './readFleet';

export type Lookup =
  | { outcome: 'found'; resourceRef: string }
  | { outcome: 'absent'; message: string };

export function describeAbsence(name: string): string {
  return `There is no ${JSON.stringify(name)} that this token may see.`;
}

/** Finds the one resource that a name stands for. */
export async function lookUp(
  portal: Portal,
  name: string,
  { target, profile, namespace }: Scope,
): Promise<Lookup> {
  if (parseResourceRef(name)) {
    return { outcome: 'found', resourceRef: name };
  }
  if (!/^[\w.-]+$/.test(name)) {
    throw new CliError(
      EXIT.usage,
      `${JSON.stringify(name)} is neither a name nor <target>/<profile>/<namespace>/<name>.`,
    );
  }

  const { items, complete, outage } = await listResources(portal, {
    target: target ? [target] : [],
    profile: profile ? [profile] : [],
    namespace: namespace ? [namespace] : [],
  });
  const candidates = items
    .filter(({ ref }) => ref.name === name)
    .map(({ resourceRef }) => resourceRef);
  if (candidates.length > 1) {
    throw new CliError(
      EXIT.usage,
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
  if (!complete) {
    throw new CliError(
      EXIT.unreachable,
      `${outage ?? 'The portal has not read every repository and cluster yet.'} So it cannot tell whether ${name} exists.`,
    );
  }
  const hint = suggest(
    name,
    items.map(({ ref }) => ref.name),
  );
  // Any other hint would list the whole fleet.
  const guess = hint.startsWith('Did you mean') ? ` ${hint}` : '';
  return { outcome: 'absent', message: describeAbsence(name) + guess };
}
