import {
  type Finding,
  PREVIEW_OUTDATED,
  hasErrors,
} from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';
import { difference } from 'lodash';
import type { Planned } from './Flow';

/** In parts, so that a run which opened only some of its pull requests can be repeated. */
export function previewDigestOf(digests: string[]): string {
  return digests.join('.') || 'none';
}

/** Adds an error if the plan does what the preview did not show. One that is refused anyway keeps its own reasons. */
export function checkPreviewed(
  { findings, digests = [] }: Pick<Planned<unknown>, 'findings' | 'digests'>,
  previewDigest: string | undefined,
): Finding[] {
  const unseen = difference(digests, previewDigest?.split('.') ?? digests);
  return unseen.length && !hasErrors(findings)
    ? [...findings, PREVIEW_OUTDATED]
    : findings;
}
