import type { JsonObject, JsonValue } from '@backstage/types';
import isEqual from 'lodash/isEqual';
import omit from 'lodash/omit';
import pick from 'lodash/pick';
import { isJsonObject, objectOf } from '../manifest/json';
import { applyJsonPatch } from './applyJsonPatch';
import { mergeStrategically } from './mergeStrategically';
import { idOf, literalName, selectorFor } from './selectors';
import type { Build, BuildStep, PatchPlace } from './types';

function merge(
  build: Build,
  patch: JsonObject,
  { allowNameChange }: JsonObject,
  file: string,
): void {
  const { manifest } = build;
  const merged = mergeStrategically(manifest, patch);
  if (!merged) {
    build.deletedBy = file;
    return;
  }
  const fixed = allowNameChange ? ['namespace'] : ['name', 'namespace'];
  build.manifest = {
    ...merged,
    ...pick(manifest, 'apiVersion', 'kind'),
    metadata: {
      ...omit(objectOf(merged.metadata), fixed),
      ...pick(objectOf(manifest.metadata), fixed),
    },
  };
}

/**
 * @param documents - the patch: a list of operations, or parts of resources
 * @param place - absent for one that no kustomization lists itself
 */
export function patchSteps(
  documents: JsonValue[],
  { target, options }: JsonObject,
  file: string,
  place?: PatchPlace,
): BuildStep[] {
  if (isJsonObject(target)) {
    const selects = selectorFor(target);
    const name = literalName(target);
    const apply = (build: Build): void => {
      if (!selects(build)) {
        return;
      }
      if (place && name && target.kind) {
        build.patches.push({ ...place, target });
      }
      for (const patch of documents) {
        if (Array.isArray(patch)) {
          build.manifest = applyJsonPatch(build.manifest, patch);
        } else {
          merge(build, objectOf(patch), objectOf(options), file);
        }
      }
    };
    return [{ file, name, apply }];
  }
  return documents.filter(isJsonObject).map(document => {
    const id = idOf(document);
    const apply = (build: Build): void => {
      if (build.ids.some(each => isEqual(each, id))) {
        if (place) {
          build.patches.push({ ...place, document });
        } else {
          build.neededBy.push(file);
        }
        merge(build, document, objectOf(options), file);
      }
    };
    return { file, name: id.name, apply };
  });
}
