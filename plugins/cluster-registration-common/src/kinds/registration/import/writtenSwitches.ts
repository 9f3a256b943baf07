import type { Finding } from '../../../engine/findings/Finding';
import { infoAt } from '../../../engine/findings/findings';
import { RESERVED_LABELS } from '../catalogue';
import type { ClusterbookClusterSpec } from '../types';

type Labelled = Pick<ClusterbookClusterSpec, 'labels'>;

/**
 * A registration writes every switch, as an absent one can mean "on". The
 * platform's ApplicationSets select as before, but somebody's own may not.
 */
export function writtenSwitches(
  { labels: before = {} }: Labelled,
  { labels: after = {} }: Labelled,
): Finding[] {
  const written = RESERVED_LABELS.typed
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
