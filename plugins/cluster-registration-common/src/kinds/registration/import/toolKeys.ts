import pickBy from 'lodash/pickBy';
import { REGISTRATION_OWNER_ANNOTATION } from '../constants';

// kubectl's copy of the last manifest is among these, and for a Secret it holds the data.
const TOOL_KEY =
  /^(?:(?:[\w.-]+\.)?(?:kubectl\.kubernetes\.io|argocd\.argoproj\.io|fluxcd\.io|helm\.sh|crossplane\.io|kapp\.k14s\.io)\/|app\.kubernetes\.io\/(?:instance|managed-by)$)/;

/** Leaves out what deployment tools note on a resource, which means something else on another. */
export function withoutToolKeys(
  map: Record<string, string> | undefined,
): Record<string, string> {
  return pickBy(
    map,
    (_, key) => !TOOL_KEY.test(key) && key !== REGISTRATION_OWNER_ANNOTATION,
  );
}
