import type { JsonObject } from '@backstage/types';
import {
  type ResourceRef,
  fieldsOfPatch,
  formatResourceRef,
} from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';
import { createHash } from 'node:crypto';
import { withoutCounter } from '../../git/branchNames';

function hashOf(parts: string[]): string {
  return createHash('sha256')
    .update([...parts].sort().join('\n'))
    .digest('hex')
    .slice(0, 8);
}

/** The same for every request with this patch, whatever it selects. */
export function intentOf(patch: JsonObject): string {
  return hashOf(fieldsOfPatch(patch).map(field => JSON.stringify(field)));
}

export function changeBranchName(intent: string, refs: ResourceRef[]): string {
  const readable =
    refs.length === 1 ? refs[0].name.replace(/\W/g, '-') : 'several';
  return `change/${readable}-${hashOf(refs.map(formatResourceRef))}-${intent}`;
}

export function hasIntent(branch: string, intent: string): boolean {
  return (
    branch.startsWith('change/') &&
    withoutCounter(branch).endsWith(`-${intent}`)
  );
}
