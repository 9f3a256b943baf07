import { errorAt, quote } from '../../findings/findings';
import { collectionPath } from '../../manifest/resourceType';
import type { ResourceType } from '../../manifest/types';
import type { Lookup } from './Lookup';

type Reference = {
  source: string;
  /** A cluster-scoped kind. */
  type: ResourceType;
  name: string;
  /** The field that names it. */
  path: string;
};

export function pathOf(type: ResourceType, name: string): string {
  return `${collectionPath(type)}/${encodeURIComponent(name)}`;
}

export function mustExist({ source, type, name, path }: Reference): Lookup {
  const message = `The ${type.kind} ${quote(name)} does not exist.`;
  const hint = 'Check the name, or ask the platform team to create it.';
  return {
    title: `the ${type.kind} exists`,
    path,
    reads: [{ source, path: pathOf(type, name) }],
    evaluate: ([found]) =>
      found ? [] : [errorAt(path, 'missing-reference', message, hint)],
  };
}
