import type { JsonObject, JsonValue } from '@backstage/types';
import { type PathSegments, formatPath } from '../findings/fieldPath';
import { listOf, objectOf, own } from '../manifest/json';
import { isNamedBy, literalName, selectorFor } from './selectors';
import type { Build, BuildStep } from './types';

type ReplacedField = { segments: PathSegments; exists: boolean };

const KEY = /\[[^\]]*\]|(?:\\\.|[^.])+/g;

function fieldsAt(
  value: JsonValue | undefined,
  [key, ...rest]: string[],
  segments: PathSegments = [],
): ReplacedField[] {
  if (key === undefined) {
    return [{ segments, exists: value !== undefined }];
  }
  const bare = key.replace(/^\[(.*)\]$/, '$1').replaceAll('\\.', '.');
  if (!Array.isArray(value)) {
    return /^(?:\d+|\*|\[.*=.*\])$/.test(key) && value === undefined
      ? [{ segments, exists: false }]
      : fieldsAt(own(objectOf(value), bare), rest, [...segments, bare]);
  }
  const [name, wanted] = bare.split('=');
  const found = value.flatMap((item, index) =>
    key === '*' ||
    key === String(index) ||
    (wanted !== undefined &&
      String(name ? own(objectOf(item), name) : item) === wanted)
      ? fieldsAt(item, rest, [...segments, index])
      : [],
  );
  return found.length > 0 ? found : [{ segments, exists: false }];
}

/** The fields that a path such as `spec.pools.[name=a].count` stands for. */
function fieldsOf(
  { manifest }: Build,
  path: JsonValue | undefined,
): ReplacedField[] {
  return fieldsAt(manifest, String(path ?? 'metadata.name').match(KEY) ?? []);
}

/** For the `source` of a replacement, and for a variable. */
export function sourceStep(
  source: JsonObject,
  path: JsonValue | undefined,
  file: string,
): BuildStep {
  const apply = (build: Build): void => {
    if (isNamedBy(source, build)) {
      build.neededBy.push(file);
      for (const { segments } of fieldsOf(build, path)) {
        build.read.push({ path: formatPath(segments), file });
      }
    }
  };
  return { file, name: literalName(source), apply };
}

function targetStep(target: JsonObject, file: string): BuildStep {
  const select = objectOf(target.select);
  const selects = selectorFor(select);
  const rejects = listOf(target.reject).map(objectOf).map(selectorFor);
  const paths = target.fieldPaths ? listOf(target.fieldPaths) : [undefined];
  const apply = (build: Build): void => {
    if (!selects(build) || rejects.some(rejected => rejected(build))) {
      return;
    }
    for (const path of paths) {
      const fields = fieldsOf(build, path);
      const { create } = objectOf(target.options);
      if (!create && !fields.some(({ exists }) => exists)) {
        throw new Error(`a replacement needs ${path}, which is not there`);
      }
      for (const { segments } of fields.filter(each => create || each.exists)) {
        build.unknown.push({ path: formatPath(segments), file });
      }
    }
  };
  return { file, name: literalName(select), apply };
}

/** The source is most often another resource, so what is copied counts as unknown. */
export function replacementSteps(
  { source, targets }: JsonObject,
  file: string,
): BuildStep[] {
  return [
    ...(source
      ? [sourceStep(objectOf(source), objectOf(source).fieldPath, file)]
      : []),
    ...listOf(targets).map(target => targetStep(objectOf(target), file)),
  ];
}
