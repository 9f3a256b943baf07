import type { Catalogue } from '../../../engine/components/Catalogue';
import { catalogueLabels } from '../../../engine/components/labels';
import type { Finding } from '../../../engine/findings/Finding';
import { infoAt } from '../../../engine/findings/findings';
import { AUTO_PROJECT_LABEL } from '../catalogue/reservedKeys';
import type { ClusterbookClusterSpec } from '../types';

type Labelled = Pick<ClusterbookClusterSpec, 'labels'>;

/**
 * A registration writes every switch, as an absent one can mean "on". The
 * platform's ApplicationSets select as before, but somebody's own may not.
 */
export function writtenSwitches(
  { labels: before = {} }: Labelled,
  { labels: after = {} }: Labelled,
  catalogue: Catalogue,
): Finding[] {
  const written = [AUTO_PROJECT_LABEL, ...catalogueLabels(catalogue)]
    .filter(key => key in after && after[key] !== before[key])
    .map(key => `${key}=${after[key]}`);
  return written.length
    ? [
        infoAt(
          'spec.labels',
          'switches-written',
          `The Argo CD Secret gets these labels, which spell out what applies already: ${written.join(', ')}.`,
          'See that no ApplicationSet of your own depends on their absence.',
        ),
      ]
    : [];
}
