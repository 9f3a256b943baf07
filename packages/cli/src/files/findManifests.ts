import {
  BUILT_IN_PROFILES,
  type Finding,
  type Profile,
  type SourceDocument,
  apiVersionOf,
  isOfKind,
  suggest,
} from '@cluster-registration/backstage-plugin-cluster-registration-common';

export type ServedDocument = SourceDocument & { profile: Profile };

/** A document that has one of our kinds or groups, but not both, is a slip rather than someone else's. */
function nearMiss(
  { value, locate }: SourceDocument,
  profiles: readonly Profile[],
): Finding[] {
  const kinds = profiles
    .filter(({ type }) => String(value.apiVersion).startsWith(`${type.group}/`))
    .map(({ type }) => type.kind);
  const namesake = profiles.find(({ type }) => type.kind === value.kind);
  const error = { severity: 'error', code: 'unknown-kind' } as const;
  if (kinds.length > 0) {
    const kind = String(value.kind ?? '');
    const message = `There is no kind ${JSON.stringify(kind)} in this group.`;
    return [
      locate({ ...error, path: 'kind', message, hint: suggest(kind, kinds) }),
    ];
  }
  return namesake
    ? [
        locate({
          ...error,
          severity: 'warning',
          path: 'apiVersion',
          message: `This ${namesake.type.kind} is of another API, and was not checked.`,
          hint: `Ours is ${apiVersionOf(namesake.type)}.`,
        }),
      ]
    : [];
}

/** Picks the documents that a profile serves. Other kinds may share their files. */
export function findManifests(
  documents: SourceDocument[],
  profiles: readonly Profile[] = BUILT_IN_PROFILES,
): { manifests: ServedDocument[]; findings: Finding[] } {
  const manifests: ServedDocument[] = [];
  const findings: Finding[] = [];
  for (const document of documents) {
    const profile = profiles.find(({ type }) => isOfKind(document.value, type));
    if (profile) {
      manifests.push({ ...document, profile });
    } else {
      findings.push(...nearMiss(document, profiles));
    }
  }
  return { manifests, findings };
}

export function nothingFound(
  paths: string[],
  profiles: readonly Profile[] = BUILT_IN_PROFILES,
): Finding {
  return {
    severity: 'error',
    code: 'nothing-found',
    path: '',
    message: `There is no ${profiles.map(({ type }) => type.kind).join(' or ')} in ${paths.join(', ')}.`,
  };
}
