import { KubernetesValidatorFunctions as Kubernetes } from '@backstage/catalog-model';
import type { JsonObject, JsonValue } from '@backstage/types';
import { type PathSegments, formatPath } from '../findings/fieldPath';
import type { Finding } from '../findings/Finding';
import { errorAt, quote, suggest } from '../findings/findings';
import { isJsonObject, objectOf } from './json';
import { isDnsLabel, isDnsSubdomain } from './names';
import type { ResourceType } from './types';

const MAX_ANNOTATION_BYTES = 256 * 1024;
const KEY_HINT =
  'A key has up to 63 letters, digits, "-", "_" and ".", starts and ends with a letter or digit, and may have a prefix such as "example.org/".';

const METADATA_FIELDS =
  'name namespace labels annotations finalizers generateName ownerReferences creationTimestamp deletionTimestamp deletionGracePeriodSeconds generation managedFields resourceVersion selfLink uid'.split(
    ' ',
  );

function notText(path: string, value: unknown): Finding {
  const message = `Must be text, not ${quote(value)}.`;
  return typeof value === 'object'
    ? errorAt(path, 'wrong-type', message)
    : errorAt(path, 'not-a-string', message, 'Put it in quotes.');
}

const NAME_FORMS = {
  short: {
    test: isDnsLabel,
    hint: 'Use up to 63 lowercase letters, digits and hyphens, starting and ending with a letter or digit.',
  },
  long: {
    test: isDnsSubdomain,
    hint: 'Use up to 253 lowercase letters, digits, hyphens and dots, with a letter or digit at each end and beside each dot.',
  },
  embedded: {
    test: (name: string) => !/^\.\.?$|[/%]/.test(name),
    hint: 'Leave out "/" and "%".',
  },
};

export function checkName(
  field: 'name' | 'namespace',
  value: JsonValue | undefined,
  form: keyof typeof NAME_FORMS = 'short',
  at: PathSegments = ['metadata'],
): Finding[] {
  const path = formatPath([...at, field]);
  if (value === undefined || value === null || value === '') {
    return [errorAt(path, 'missing-field', `A ${field} is required.`)];
  }
  if (typeof value !== 'string') {
    return [notText(path, value)];
  }
  const { test, hint } = NAME_FORMS[form];
  const message = `${quote(value)} is not a valid ${field}.`;
  return test(value) ? [] : [errorAt(path, 'invalid-name', message, hint)];
}

/** @param at - the map's own path */
export function checkMap(
  field: 'labels' | 'annotations',
  map: JsonValue | undefined,
  at: PathSegments,
): Finding[] {
  if (map === undefined || map === null) {
    return [];
  }
  if (!isJsonObject(map)) {
    const message = `Must be a set of keys and values, not ${quote(map)}.`;
    return [errorAt(formatPath(at), 'wrong-type', message)];
  }
  return Object.entries(map).flatMap(([key, value]) => {
    const path = formatPath([...at, key]);
    // Kubernetes ignores case in an annotation's prefix, but not in a label's.
    if (
      !Kubernetes.isValidLabelKey(field === 'labels' ? key : key.toLowerCase())
    ) {
      return errorAt(path, 'invalid-key', 'This is not a valid key.', KEY_HINT);
    }
    if (typeof value !== 'string') {
      return notText(path, value);
    }
    return field === 'labels' && !Kubernetes.isValidLabelValue(value)
      ? errorAt(
          path,
          'invalid-value',
          `${quote(value)} is not a valid label value.`,
          'Use up to 63 letters, digits, "-", "_" and ".", starting and ending with a letter or digit.',
        )
      : [];
  });
}

function checkAnnotationSize(annotations: JsonValue | undefined): Finding[] {
  const text = Object.entries(annotations ?? {})
    .flat()
    .filter(part => typeof part === 'string')
    .join('');
  return new TextEncoder().encode(text).length > MAX_ANNOTATION_BYTES
    ? [
        errorAt(
          'metadata.annotations',
          'invalid-value',
          'Kubernetes allows 256 KiB of annotations in all, description included.',
        ),
      ]
    : [];
}

function checkFinalizers(list: JsonValue = null, at: PathSegments): Finding[] {
  const path = formatPath([...at, 'finalizers']);
  return list === null ||
    (Array.isArray(list) && list.every(Kubernetes.isValidLabelKey))
    ? []
    : [errorAt(path, 'invalid-value', 'Must be a list of keys.', KEY_HINT)];
}

function checkRest(metadata: JsonObject, at: PathSegments): Finding[] {
  return [
    ...checkMap('labels', metadata.labels, [...at, 'labels']),
    ...checkMap('annotations', metadata.annotations, [...at, 'annotations']),
    ...checkFinalizers(metadata.finalizers, at),
    ...Object.keys(metadata)
      .filter(key => !METADATA_FIELDS.includes(key))
      .map(key =>
        errorAt(
          formatPath([...at, key]),
          'unknown-field',
          'There is no such field.',
          suggest(key, METADATA_FIELDS.slice(0, 4)),
        ),
      ),
  ];
}

/** What the API server checks in `metadata`, whatever the schema says. */
export function checkMetadata(
  document: JsonObject,
  type: ResourceType,
  nameForm: 'short' | 'long' = 'short',
): Finding[] {
  const metadata = objectOf(document.metadata);
  // A file may leave its namespace to the tool that applies it.
  const hasNamespace = type.namespaced && metadata.namespace !== undefined;
  return [
    ...checkName('name', metadata.name, nameForm),
    ...(hasNamespace ? checkName('namespace', metadata.namespace) : []),
    ...checkRest(metadata, ['metadata']),
    ...checkAnnotationSize(metadata.annotations),
  ];
}

/** The same for a resource inside another, which needs no name. */
export function checkEmbeddedMetadata(
  metadata: JsonValue = null,
  at: PathSegments,
): Finding[] {
  if (!isJsonObject(metadata)) {
    const message = `Must be a set of fields, not ${quote(metadata)}.`;
    return metadata === null
      ? []
      : [errorAt(formatPath(at), 'wrong-type', message)];
  }
  const { name, namespace } = metadata;
  return [
    ...(name ? checkName('name', name, 'embedded', at) : []),
    ...(namespace ? checkName('namespace', namespace, 'short', at) : []),
    ...checkRest(metadata, at),
  ];
}
