import type {
  Description,
  Summary,
} from '@cluster-registration/backstage-plugin-cluster-registration-common';

/** The settings that no fact shows already. */
export function otherSettings(
  settings: Description['settings'],
  facts: Summary['facts'],
): Description['settings'] {
  return settings.filter(
    ({ path }) =>
      !facts.some(fact => fact.path === path && fact.value !== undefined),
  );
}
