import { isWithin } from '../../findings/fieldPath';
import type { Lookup, SuggestionSource } from '../../profile/hooks/Lookup';
import { mustExist } from '../../profile/hooks/mustExist';
import type { ProfileContext } from '../../profile/hooks/ProfileContext';
import type { Profile } from '../../profile/Profile';
import { applyDefaults } from '../../schema/applyDefaults';
import type { Draft } from './types';

const NAMESPACE = {
  group: '',
  version: 'v1',
  kind: 'Namespace',
  plural: 'namespaces',
  namespaced: false,
};

/**
 * The lookups to run for a draft. None runs for a requester who may
 * not use the namespace, or with a value that is already known to be wrong.
 */
export function lookupsFor(
  draft: Omit<Draft, 'file'>,
  profile: Profile,
  context: ProfileContext,
): { lookups: Lookup[]; suggestions: SuggestionSource[] } {
  const isValid = (path: string): boolean =>
    !draft.findings.some(
      finding => finding.severity === 'error' && isWithin(finding.path, path),
    );
  if (!draft.description || !isValid('metadata')) {
    return { lookups: [], suggestions: [] };
  }
  const { namespace } = draft.ref;
  const manifest = applyDefaults(draft.manifest, profile.schema);
  const lookups = [
    ...(namespace
      ? [
          mustExist({
            source: 'cluster',
            type: NAMESPACE,
            name: namespace,
            path: 'metadata.namespace',
          }),
        ]
      : []),
    ...(profile.lookups?.(manifest, context) ?? []),
  ];
  return {
    lookups: lookups.filter(({ path }) => isValid(path)),
    suggestions: profile.suggestions?.(manifest, context) ?? [],
  };
}
