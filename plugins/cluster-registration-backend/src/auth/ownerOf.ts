import {
  type FleetEntry,
  OWNER_ANNOTATION,
  normalizeOwner,
} from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';
import { annotationOf } from '../annotationOf';

export function ownerOf(entry: FleetEntry): string | undefined {
  return normalizeOwner(annotationOf(entry, OWNER_ANNOTATION) ?? '');
}
