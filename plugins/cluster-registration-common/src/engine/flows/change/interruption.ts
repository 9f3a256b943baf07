import { formatPath } from '../../findings/fieldPath';
import { DECOMMISSION_ANNOTATION } from '../../manifest/annotations';
import type { Manifest } from '../../manifest/types';
import type { Consequence } from '../../profile/hooks/Consequence';

/** A change to a resource on its way out needs confirming, above all when a filter has caught it. */
export function interruption({ metadata }: Manifest): Consequence[] {
  const path = formatPath(['metadata', 'annotations', DECOMMISSION_ANNOTATION]);
  const message = `It is being decommissioned, and this change may undo a step. To call that off, remove the annotation ${DECOMMISSION_ANNOTATION}.`;
  return metadata.annotations?.[DECOMMISSION_ANNOTATION]
    ? [{ severity: 'destructive', code: 'being-decommissioned', path, message }]
    : [];
}
