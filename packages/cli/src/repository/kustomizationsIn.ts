import {
  Kustomizations,
  decodeText,
  isKustomization,
} from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';
import { resolve, sep } from 'node:path';
import type { Source } from '../files/readSources';

/** A file's path as {@link kustomizationsIn} knows it. */
export const keyOf = ({ file }: Source): string =>
  resolve(file).replaceAll(sep, '/');

export function kustomizationsIn(sources: Source[]): Kustomizations {
  const texts = sources.some(source => isKustomization(keyOf(source)))
    ? sources.map(each => [keyOf(each), decodeText(each.bytes) ?? ''] as const)
    : [];
  return new Kustomizations(new Map(texts));
}
