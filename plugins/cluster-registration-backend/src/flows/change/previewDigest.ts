import {
  type Finding,
  PREVIEW_OUTDATED,
  type PlannedChange,
  formatResourceRef,
} from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';
import { groupBy } from 'lodash';
import { digestOf } from '../../digestOf';

/** One for each target, so that a run which opened only some of its pull requests can be repeated. */
function digestsOf(items: PlannedChange[]): string[] {
  const changed = items.filter(({ outcome }) => outcome === 'changed');
  return Object.values(groupBy(changed, 'ref.target')).map(batch => {
    const lines = batch.flatMap(({ ref, changes, consequences }) =>
      [...changes, ...consequences].map(each =>
        JSON.stringify([formatResourceRef(ref), each]),
      ),
    );
    return digestOf(lines.sort());
  });
}

/** Stands for the resources that a plan changes, with their old and new values and the consequences. */
export function previewDigest(items: PlannedChange[]): string {
  return digestsOf(items).join('.') || 'none';
}

/** Refuses any pull request but those that the preview with this digest showed. */
export function checkPreviewed(
  items: PlannedChange[],
  digest: string,
): Finding[] {
  const shown = digest.split('.');
  return digestsOf(items).every(each => shown.includes(each))
    ? []
    : [PREVIEW_OUTDATED];
}
