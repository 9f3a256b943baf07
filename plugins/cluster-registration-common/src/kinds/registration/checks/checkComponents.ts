import minBy from 'lodash/minBy';
import type { Finding } from '../../../engine/findings/Finding';
import { errorAt } from '../../../engine/findings/findings';
import { COMPONENTS, type PlatformComponent } from '../catalogue';
import type { ResolvedRegistration } from '../settings/resolveRegistration';

/** What the enabled components require, exclude and allow as a name. */
export function checkComponents({
  manifest,
  enabled,
}: ResolvedRegistration): Finding[] {
  return [
    ...enabled.flatMap(component => checkRequires(component, enabled)),
    // Looking only at earlier components reports each clash once.
    ...enabled.flatMap((component, index) =>
      checkExcludes(component, enabled.slice(0, index)),
    ),
    ...checkNameLength(manifest.metadata.name, enabled),
  ];
}

function checkRequires(
  { id, title, requires }: PlatformComponent,
  enabled: PlatformComponent[],
): Finding[] {
  return COMPONENTS.filter(
    other => requires.includes(other.id) && !enabled.includes(other),
  ).map(other =>
    errorAt(
      `spec.platform.${id}`,
      'component-requires',
      `${title} needs ${other.title}, which is off.`,
      `Switch on ${other.title} (spec.platform.${other.id}), or switch off ${title}.`,
    ),
  );
}

function checkExcludes(
  { id, title, excludes }: PlatformComponent,
  others: PlatformComponent[],
): Finding[] {
  return others
    .filter(other => excludes.includes(other.id))
    .map(other =>
      errorAt(
        `spec.platform.${id}`,
        'component-excludes',
        `${title} and ${other.title} install the same thing.`,
        `Switch off this one or spec.platform.${other.id}.`,
      ),
    );
}

function checkNameLength(
  name: string,
  enabled: PlatformComponent[],
): Finding[] {
  const tightest = minBy(enabled, ({ maxNameLength }) => maxNameLength);
  if (!tightest || name.length <= tightest.maxNameLength) return [];
  return [
    errorAt(
      'metadata.name',
      'name-too-long',
      `${tightest.title} cannot be installed on a cluster whose name has more than ${tightest.maxNameLength} characters.`,
      `The name becomes part of a Helm release name. Shorten it by ${name.length - tightest.maxNameLength}, or switch off spec.platform.${tightest.id}.`,
    ),
  ];
}
