import type { JsonObject } from '@backstage/types';
import cloneDeep from 'lodash/cloneDeep';
import set from 'lodash/set';
import { parsePath } from '../../findings/fieldPath';
import { findSecrets } from './findSecrets';
import type { Declarations } from '../Declarations';

export const NOT_SHOWN = '(not shown)';

/** A manifest that is safe to show. People can commit or apply what the portal refuses. */
export function withoutSecrets<T extends JsonObject>(
  document: T,
  profile: Pick<Declarations, 'fields'>,
): T {
  const secrets = findSecrets(document, profile);
  const copy = secrets.length ? cloneDeep(document) : document;
  secrets.forEach(({ path }) => set(copy, parsePath(path), NOT_SHOWN));
  return copy;
}
