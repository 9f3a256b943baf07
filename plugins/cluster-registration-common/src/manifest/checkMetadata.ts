import { KubernetesValidatorFunctions as Kubernetes } from '@backstage/catalog-model';
import type { JsonObject, JsonValue } from '@backstage/types';
import type { Finding } from '../findings/Finding';
import { formatPath } from '../findings/fieldPath';
import { errorAt, quote, suggest } from '../findings/findings';
import { isJsonObject } from './json';
import type { ResourceType } from './types';

const DNS_LABEL = /^[a-z0-9](?:[-a-z0-9]{0,61}[a-z0-9])?$/;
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

/**
 * Names and namespaces become file paths, branch names, entity names and DNS
 * names, so both are held to the strictest form that Kubernetes has.
 */
export function checkName(
  field: 'name' | 'namespace',
  value: JsonValue | undefined,
): Finding[] {
  const path = `metadata.${field}`;
  if (value === undefined || value === null || value === '') {
    return [errorAt(path, 'missing-field', `A ${field} is required.`)];
  }
  if (typeof value !== 'string') {
    return [notText(path, value)];
  }
  return DNS_LABEL.test(value)
    ? []
    : [
        errorAt(
          path,
          'invalid-name',
          `${quote(value)} is not a valid ${field}.`,
          'Use up to 63 lowercase letters, digits and hyphens, starting and ending with a letter or digit.',
        ),
      ];
}

function checkMap(
  field: 'labels' | 'annotations',
  map: JsonValue | undefined,
): Finding[] {
  if (map === undefined || map === null) {
    return [];
  }
  if (!isJsonObject(map)) {
    const message = `Must be a set of keys and values, not ${quote(map)}.`;
    return [errorAt(`metadata.${field}`, 'wrong-type', message)];
  }
  return Object.entries(map).flatMap(([key, value]) => {
    const path = formatPath(['metadata', field, key]);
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

/** What the API server checks in `metadata`, whatever the schema says. */
export function checkMetadata(
  document: JsonObject,
  type: ResourceType,
): Finding[] {
  const metadata = isJsonObject(document.metadata) ? document.metadata : {};
  // A file may leave its namespace to the tool that applies it.
  const hasNamespace = type.namespaced && metadata.namespace !== undefined;
  return [
    ...checkName('name', metadata.name),
    ...(hasNamespace ? checkName('namespace', metadata.namespace) : []),
    ...checkMap('labels', metadata.labels),
    ...checkMap('annotations', metadata.annotations),
    ...checkAnnotationSize(metadata.annotations),
    ...Object.keys(metadata)
      .filter(key => !METADATA_FIELDS.includes(key))
      .map(key =>
        errorAt(
          formatPath(['metadata', key]),
          'unknown-field',
          'There is no such field.',
          suggest(key, METADATA_FIELDS.slice(0, 4)),
        ),
      ),
  ];
}
