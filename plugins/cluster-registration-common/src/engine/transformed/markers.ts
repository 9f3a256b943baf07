import type { JsonObject } from '@backstage/types';
import { formatPath } from '../findings/fieldPath';
import type { Finding } from '../findings/Finding';
import { errorAt } from '../findings/findings';
import { objectOf } from '../manifest/json';

/** Argo CD searches a file's bytes for this, so it counts inside a value too. */
export const SKIP_MARKER = '+argocd:skip-file-rendering';

const MARKING_ANNOTATIONS = [
  {
    key: /^config\.kubernetes\.io\/local-config$/,
    effect:
      'Kustomize and Flux would leave the resource out, and it would be pruned',
  },
  {
    key: /^internal\.config\.kubernetes\.io\//,
    effect: 'Kustomize would take this for a note of its own',
  },
  {
    key: /^(?:argocd\.argoproj\.io|helm\.sh)\/hook$/,
    effect:
      'Argo CD would take the resource for a hook, which it skips, or deletes and creates again',
  },
];

/** Refuses the annotations with which a tool would no longer simply apply a resource. */
export function checkMarkers({ metadata }: JsonObject): Finding[] {
  return Object.entries(objectOf(objectOf(metadata).annotations)).flatMap(
    ([name, value]) =>
      MARKING_ANNOTATIONS.filter(
        ({ key }) => value !== null && key.test(name),
      ).map(({ effect }) =>
        errorAt(
          formatPath(['metadata', 'annotations', name]),
          'unsafe-text',
          `${effect}.`,
          'Remove the annotation.',
        ),
      ),
  );
}
