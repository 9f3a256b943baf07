import { merge } from 'lodash';
import type { Resource } from '../../kubernetes/types';

/** How a tool marks what it applies, and what keeps it from pruning. */
export type GitOpsTool = {
  fieldManager: string;
  mark(manifest: Resource, folder: string): Resource;
  /** Whether the refusal of one manifest stops the sync of its whole folder. */
  holdsBack(refusal: string, live: () => Promise<unknown>): Promise<boolean>;
  /** Checks the live resource: what Git once said of it does not count. */
  mayPrune(live: Resource): boolean;
};

const TRACKING_ID = 'argocd.argoproj.io/tracking-id';
const FLUX = 'kustomize.toolkit.fluxcd.io';

const argoCd: GitOpsTool = {
  fieldManager: 'argocd-controller',
  mark(manifest, folder) {
    const { apiVersion, kind, metadata } = manifest;
    const group = apiVersion.split('/').slice(0, -1).join('');
    const id = `${folder.replace('/', '.')}:${group}/${kind}:${metadata.namespace ?? 'argocd'}/${metadata.name}`;
    return merge({}, manifest, {
      metadata: { annotations: { [TRACKING_ID]: id } },
    });
  },
  // Its own checks come first: the kind, and a diff with what exists. What only the API server refuses fails alone.
  holdsBack: async (refusal, live) =>
    refusal.includes('does not serve') ||
    (refusal.includes('field not declared in schema') && Boolean(await live())),
  mayPrune: ({ metadata: { annotations = {} } }) =>
    TRACKING_ID in annotations &&
    !(annotations['argocd.argoproj.io/sync-options'] ?? '')
      .split(',')
      .some(option => option.trim() === 'Prune=false'),
};

const flux: GitOpsTool = {
  fieldManager: 'kustomize-controller',
  mark: manifest =>
    merge({}, manifest, {
      metadata: {
        labels: {
          [`${FLUX}/name`]: 'fleet',
          [`${FLUX}/namespace`]: 'flux-system',
        },
      },
    }),
  // It has the API server try them all first.
  holdsBack: async () => true,
  mayPrune: ({ metadata: { labels = {}, annotations = {} } }) =>
    labels[`${FLUX}/name`] === 'fleet' &&
    ![labels, annotations].some(map => map[`${FLUX}/prune`] === 'disabled'),
};

/** Flux syncs the folder `flux`, and Argo CD the rest. */
export function toolFor(path: string): GitOpsTool {
  return path.startsWith('flux/') ? flux : argoCd;
}
