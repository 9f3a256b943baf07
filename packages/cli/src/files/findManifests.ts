import {
  BUILT_IN_PROFILES,
  type Finding,
  type Profile,
  type SourceDocument,
  apiVersionOf,
  errorAt,
  isOfKind,
  isServed,
  nearMiss,
} from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';

export type ServedDocument = SourceDocument & { profile: Profile };

/** Picks the documents that a profile serves, and reports how they are misspelt or misread. */
export function findManifests(
  documents: SourceDocument[],
  profiles: readonly Profile[] = BUILT_IN_PROFILES,
): { manifests: ServedDocument[]; findings: Finding[] } {
  const manifests: ServedDocument[] = [];
  const findings = documents.flatMap(document => {
    const versions = profiles.filter(({ type }) =>
      isOfKind(document.value, type),
    );
    const profile =
      versions.find(
        ({ type }) => apiVersionOf(type) === document.value.apiVersion,
      ) ?? versions[0];
    if (profile && !isServed(document.value, profile.type)) {
      return [];
    }
    if (profile) {
      manifests.push({ ...document, profile });
      return document.misreadings;
    }
    const miss = nearMiss(document.value, profiles);
    return miss ? [document.locate(miss.finding)] : [];
  });
  return { manifests, findings };
}

export function nothingFound(
  paths: string[],
  profiles: readonly Profile[] = BUILT_IN_PROFILES,
): Finding {
  const kinds = profiles.map(
    ({ type }) => `${type.kind} (${apiVersionOf(type)})`,
  );
  const message = `There is no manifest to check in ${paths.join(', ')}.`;
  const hint = `The known kinds are: ${kinds.join(', ')}.`;
  return errorAt('', 'nothing-found', message, hint);
}
