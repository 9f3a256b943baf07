import pickBy from 'lodash/pickBy';
import type { RawCluster } from './types';

type Tool = 'Argo CD' | 'Flux' | 'Helm';

type Marks = { labels: string[]; annotations: string[]; manager: RegExp };

/** How each tool recognises what is its own to prune. */
export const MARKS: Record<Tool, Marks> = {
  'Argo CD': {
    labels: ['app.kubernetes.io/instance', 'argocd.argoproj.io/instance'],
    annotations: ['argocd.argoproj.io/tracking-id'],
    // The label's key can be configured, so the field manager counts too.
    manager: /^argocd/,
  },
  Flux: {
    labels: [
      'kustomize.toolkit.fluxcd.io/name',
      'kustomize.toolkit.fluxcd.io/namespace',
    ],
    annotations: [],
    manager: /^kustomize-controller$/,
  },
  Helm: {
    labels: [],
    annotations: [
      'meta.helm.sh/release-name',
      'meta.helm.sh/release-namespace',
    ],
    manager: /^helm/,
  },
};

/** The tools that have applied a live resource, and may prune it. */
export function trackedBy({ metadata }: RawCluster): Tool[] {
  const { labels = {}, annotations = {}, managedFields = [] } = metadata;
  return (Object.keys(MARKS) as Tool[]).filter(
    tool =>
      MARKS[tool].labels.some(key => key in labels) ||
      MARKS[tool].annotations.some(key => key in annotations) ||
      managedFields.some(({ manager = '' }) =>
        MARKS[tool].manager.test(manager),
      ),
  );
}

/** Argo CD takes a list, in which the other options have to stay. */
function withOptions(current: string | undefined, wanted: string[]): string {
  const nameOf = (option: string): string => option.split('=')[0];
  const options = (current ?? '').split(',').map(option => option.trim());
  const others = options.filter(
    option => option && !wanted.map(nameOf).includes(nameOf(option)),
  );
  const complete =
    wanted.every(option => options.includes(option)) &&
    options.filter(Boolean).length === others.length + wanted.length;
  return complete ? String(current) : [...others, ...wanted].join(',');
}

/**
 * The annotations that a resource still lacks before these tools leave it
 * alone once its source is gone. Argo CD and Flux read them from the live resource.
 */
export function missingProtection(
  annotations: Record<string, string> = {},
  tools: Tool[],
): Record<string, string> {
  const options = (
    key: string,
    ...wanted: string[]
  ): Record<string, string> => ({
    [key]: withOptions(annotations[key], wanted),
  });
  const needed: Record<Tool, Record<string, string>> = {
    'Argo CD': {
      // Delete is for when the Application itself goes, as a generated one does with its folder.
      ...options(
        'argocd.argoproj.io/sync-options',
        'Prune=false',
        'Delete=false',
      ),
      // Or the Application stays out of sync.
      ...options('argocd.argoproj.io/compare-options', 'IgnoreExtraneous'),
    },
    Flux: { 'kustomize.toolkit.fluxcd.io/prune': 'disabled' },
    Helm: { 'helm.sh/resource-policy': 'keep' },
  };
  return pickBy(
    Object.assign({}, ...tools.map(tool => needed[tool])),
    (value, key) => annotations[key] !== value,
  );
}

/**
 * What to add to a raw file. It guards against both GitOps tools, as the one
 * that syncs the file may have left no mark yet.
 */
export function protectionFor(
  annotations: Record<string, string> | undefined,
  live: RawCluster,
): Record<string, string> {
  return missingProtection(annotations, [
    'Argo CD',
    'Flux',
    ...trackedBy(live),
  ]);
}
