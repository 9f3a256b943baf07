import type { JsonObject } from '@backstage/types';
import { distance } from 'fastest-levenshtein';
import minBy from 'lodash/minBy';
import uniq from 'lodash/uniq';
import type { Finding } from '../findings/Finding';
import { didYouMean, suggest } from '../findings/findings';
import { apiVersionOf } from '../manifest/resourceType';
import type { Profile } from './Profile';

/** A typo, and the profile that was meant, if that can be told. */
type NearMiss = { finding: Finding; meant?: Profile };

function textOf(value: unknown): string {
  return typeof value === 'string' ? value.slice(0, 300) : '';
}

/** Of other APIs we may know only a part: HTTPRoute has a GRPCRoute beside it, and a group may be spelled nearly like another. */
function isOurs({ type }: Profile, profiles: readonly Profile[]): boolean {
  return profiles.some(each => each.builtIn && each.type.group === type.group);
}

/** A known group with a kind that it does not have. Others may add kinds to it. */
function wrongKind(kind: string, inGroup: Profile[]): NearMiss {
  const known = uniq(inGroup.map(({ type }) => type.kind));
  const hint = suggest(kind, known);
  const isTypo =
    !kind ||
    known.some(each => each.toLowerCase() === kind.toLowerCase()) ||
    (isOurs(inGroup[0], inGroup) && Boolean(didYouMean(kind, known)));
  const finding: Finding = {
    severity: isTypo ? 'error' : 'warning',
    code: 'unknown-kind',
    path: 'kind',
    message: kind
      ? `The kind ${JSON.stringify(kind)} is not known, and was not checked.`
      : 'A kind is required.',
    hint,
  };
  const meant = minBy(inGroup, ({ type }) =>
    distance(type.kind.toLowerCase(), kind.toLowerCase()),
  );
  return { finding, meant: isTypo && kind ? meant : undefined };
}

/** Tells a typo in `kind` or `apiVersion` from someone else's document, such as another API's Cluster. */
export function nearMiss(
  value: JsonObject,
  profiles: readonly Profile[],
): NearMiss | undefined {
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
      meant,
      finding: {
        severity: hasNoGroup || isOurs(meant, profiles) ? 'error' : 'warning',
        code: 'unknown-version',
        path: 'apiVersion',
        message: `This is not the apiVersion of a ${kind}.`,
        hint: `Use ${apiVersionOf(meant.type)}.`,
      },
    }
  );
}
