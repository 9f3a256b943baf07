import {
  BUILT_IN_PROFILES,
  type Finding,
  type Profile,
  type SourceDocument,
  apiVersionOf,
  isOfKind,
  suggest,
} from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';
import { distance } from 'fastest-levenshtein';
import uniq from 'lodash/uniq';

export type ServedDocument = SourceDocument & { profile: Profile };

function textOf(value: unknown): string {
  return typeof value === 'string' ? value.slice(0, 300) : '';
}

/** Of other APIs we may know only a part: HTTPRoute has a GRPCRoute beside it, and a group its twin. */
function isOurs({ type }: Profile): boolean {
  return BUILT_IN_PROFILES.some(each => each.type.group === type.group);
}

/** A known group with a kind that it does not have. Others may add kinds to it. */
function wrongKind(kind: string, inGroup: Profile[]): Finding {
  const known = uniq(inGroup.map(({ type }) => type.kind));
  const hint = suggest(kind, known);
  const isSlip =
    !kind ||
    known.some(each => each.toLowerCase() === kind.toLowerCase()) ||
    (isOurs(inGroup[0]) && hint.startsWith('Did you mean'));
  return {
    severity: isSlip ? 'error' : 'warning',
    code: 'unknown-kind',
    path: 'kind',
    message: kind
      ? `The kind ${JSON.stringify(kind)} is not known, and was not checked.`
      : 'A kind is required.',
    hint,
  };
}

/** Tells a slip in `kind` or `apiVersion` from someone else's document, such as another API's Cluster. */
function nearMiss(
  { value }: SourceDocument,
  profiles: readonly Profile[],
): Finding | undefined {
  const kind = textOf(value.kind);
  const [group] = textOf(value.apiVersion).split('/');
  const inGroup = profiles.filter(({ type }) => type.group === group);
  if (inGroup.length > 0 && (kind || value.metadata)) {
    return wrongKind(kind, inGroup);
  }
  const hasNoGroup = /^(?:v\d\w*)?$/.test(group) && Boolean(value.metadata);
  const meant = profiles.find(
    ({ type }) =>
      type.kind === kind && (hasNoGroup || distance(type.group, group) <= 4),
  );
  return (
    meant && {
      severity: hasNoGroup || isOurs(meant) ? 'error' : 'warning',
      code: 'unknown-version',
      path: 'apiVersion',
      message: `This is not the apiVersion of a ${kind}.`,
      hint: `Use ${apiVersionOf(meant.type)}.`,
    }
  );
}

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
    if (profile) {
      manifests.push({ ...document, profile });
      return document.misreadings;
    }
    const miss = nearMiss(document, profiles);
    return miss ? [document.locate(miss)] : [];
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
  return {
    severity: 'error',
    code: 'nothing-found',
    path: '',
    message: `There is no manifest to check in ${paths.join(', ')}.`,
    hint: `The known kinds are: ${kinds.join(', ')}.`,
  };
}
