import type { LiveResource } from '../../manifest/types';

const SYNC_OPTIONS = 'argocd.argoproj.io/sync-options';
const FLUX_PRUNE = 'kustomize.toolkit.fluxcd.io/prune';

/** Every mode ends with the GitOps tool pruning the resource, which the resource can forbid. */
export function pruningWarnings(live: LiveResource | undefined): string[] {
  const { annotations = {}, labels = {} } = live?.metadata ?? {};
  const options = (annotations[SYNC_OPTIONS] ?? '').split(',');
  const marks = [
    options.some(option => option.trim() === 'Prune=false') &&
      `Argo CD does not prune it, as ${SYNC_OPTIONS} has Prune=false`,
    [annotations, labels].some(map => map[FLUX_PRUNE] === 'disabled') &&
      `Flux does not prune it, as ${FLUX_PRUNE} is disabled`,
  ];
  return marks.flatMap(mark =>
    mark
      ? `${mark}. If that tool syncs it, removing its file deletes nothing until someone deletes the resource by hand.`
      : [],
  );
}
