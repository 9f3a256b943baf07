import type { JsonObject, JsonValue } from '@backstage/types';
import { formatPath } from '../findings/fieldPath';
import { patchOfFields, valueAt } from '../manifest/fields';
import {
  applyMergePatch,
  isJsonObject,
  listOf,
  objectOf,
} from '../manifest/json';
import { isNamedBy } from './selectors';
import type { Build, BuildStep } from './types';

/** The fields of a resource that a list of field specs names. */
function fieldsOf(specs: JsonValue[], build: Build): string[][] {
  return specs.map(objectOf).flatMap(({ path, create, group, kind }) => {
    const segments = String(path)
      .split(/(?<!\\)\//)
      .map(key => key.replaceAll('\\/', '/').replace(/\[\]$/, ''));
    // What lies in a list is not followed: the list stands for it.
    const list = segments.findIndex((_, at) =>
      Array.isArray(valueAt(build.manifest, segments.slice(0, at + 1))),
    );
    const field = list < 0 ? segments : segments.slice(0, list + 1);
    return isNamedBy({ group, kind }, build) &&
      (create || valueAt(build.manifest, field) !== undefined)
      ? [field]
      : [];
  });
}

/** Puts labels or annotations into the maps that `specs` name. */
export function pairsStep(
  pairs: JsonValue | undefined,
  specs: JsonValue[],
  file: string,
): BuildStep[] {
  const apply = (build: Build): void => {
    for (const segments of fieldsOf(specs, build)) {
      if (Array.isArray(valueAt(build.manifest, segments))) {
        build.unknown.push({ path: formatPath(segments), file });
      } else {
        const patch = patchOfFields([{ segments, value: objectOf(pairs) }]);
        build.manifest = applyMergePatch(build.manifest, patch);
      }
    }
  };
  return Object.keys(objectOf(pairs)).length > 0 ? [{ file, apply }] : [];
}

export function metadataStep(
  key: 'name' | 'namespace',
  change: (old: string) => string,
  file: string,
): BuildStep {
  const apply = (build: Build): void => {
    const metadata = objectOf(build.manifest.metadata);
    build.manifest = {
      ...build.manifest,
      metadata: { ...metadata, [key]: change(String(metadata[key])) },
    };
  };
  return { file, apply };
}

/** A file under `configurations` points the built-in transformers at more fields. */
export function configurationStep(config: JsonObject, file: string): BuildStep {
  const specs = Object.values(config)
    .flatMap(listOf)
    .filter(isJsonObject)
    .flatMap(each => (each.fieldSpecs ? listOf(each.fieldSpecs) : [each]));
  const apply = (build: Build): void => {
    for (const segments of fieldsOf(specs, build)) {
      if (segments[0] !== 'metadata') {
        build.unknown.push({ path: formatPath(segments), file });
      }
    }
  };
  return { file, apply };
}

export function opaqueStep(what: string, file: string): BuildStep {
  return { file, apply: build => void build.opaque.push(`${what} in ${file}`) };
}
