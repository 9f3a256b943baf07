import type { Schema } from '../Schema';
import type { PrinterColumn, Xrd } from './types';

// What Crossplane 2 adds to the kinds that it derives from an XRD.

export type ResourceForm = NonNullable<Xrd['spec']['scope']> | 'Claim';

type SchemaProperties = Record<string, Schema>;

const text: Schema = { type: 'string' };
const time: Schema = { ...text, format: 'date-time' };

const objectOf = (
  properties: SchemaProperties,
  required = Object.keys(properties),
): Schema => ({ type: 'object', required, properties });

const texts = (...names: string[]): SchemaProperties =>
  Object.fromEntries(names.map(name => [name, text]));

const reference = objectOf(texts('name'));
const selector = objectOf({
  matchLabels: { type: 'object', additionalProperties: text },
});
const connectionSecret = (...fields: string[]): Schema => ({
  ...objectOf(texts(...fields)),
  description: 'The Secret that receives the connection details.',
});

export function specFields(
  form: ResourceForm,
  xrd: Partial<Xrd['spec']> = {},
): SchemaProperties {
  const updatePolicy = { ...text, enum: ['Automatic', 'Manual'] };
  const composition = {
    compositionRef: reference,
    compositionSelector: selector,
    compositionRevisionRef: reference,
    compositionRevisionSelector: selector,
    compositionUpdatePolicy: updatePolicy,
  };
  if (form === 'Claim') {
    return {
      ...composition,
      compositeDeletePolicy: {
        ...text,
        enum: ['Background', 'Foreground'],
        default: xrd.defaultCompositeDeletePolicy ?? 'Background',
      },
      resourceRef: objectOf(texts('apiVersion', 'kind', 'name')),
      writeConnectionSecretToRef: connectionSecret('name'),
    };
  }
  const composite: SchemaProperties = {
    ...composition,
    compositionUpdatePolicy: {
      ...updatePolicy,
      default: xrd.defaultCompositionUpdatePolicy ?? 'Automatic',
    },
    resourceRefs: {
      type: 'array',
      'x-kubernetes-list-type': 'atomic',
      items: objectOf(
        {
          ...texts('apiVersion', 'kind', 'name'),
          ...(form !== 'Namespaced' && texts('namespace')),
        },
        ['apiVersion', 'kind'],
      ),
    },
  };
  return form === 'LegacyCluster'
    ? {
        ...composite,
        claimRef: objectOf(texts('apiVersion', 'kind', 'namespace', 'name')),
        writeConnectionSecretToRef: connectionSecret('name', 'namespace'),
      }
    : { crossplane: { type: 'object', properties: composite } };
}

const isLegacy = (form: ResourceForm): boolean =>
  form === 'Claim' || form === 'LegacyCluster';

export function statusFields(form: ResourceForm): SchemaProperties {
  return {
    conditions: {
      type: 'array',
      'x-kubernetes-list-type': 'map',
      'x-kubernetes-list-map-keys': ['type'],
      items: objectOf(
        {
          ...texts('type', 'status', 'reason', 'message'),
          lastTransitionTime: time,
          observedGeneration: { type: 'integer', format: 'int64' },
        },
        ['lastTransitionTime', 'reason', 'status', 'type'],
      ),
    },
    ...(isLegacy(form) && {
      connectionDetails: {
        type: 'object',
        properties: { lastPublishedTime: time },
      },
      claimConditionTypes: {
        type: 'array',
        'x-kubernetes-list-type': 'set',
        items: text,
      },
    }),
  };
}

const column = (name: string, jsonPath: string): PrinterColumn => ({
  name,
  type: 'string',
  jsonPath,
});

export function printerColumns(form: ResourceForm): PrinterColumn[] {
  const at = isLegacy(form) ? '.spec' : '.spec.crossplane';
  return [
    column('SYNCED', ".status.conditions[?(@.type=='Synced')].status"),
    column('READY', ".status.conditions[?(@.type=='Ready')].status"),
    ...(form === 'Claim'
      ? [column('CONNECTION-SECRET', '.spec.writeConnectionSecretToRef.name')]
      : [
          column('COMPOSITION', `${at}.compositionRef.name`),
          {
            ...column(
              'COMPOSITIONREVISION',
              `${at}.compositionRevisionRef.name`,
            ),
            priority: 1,
          },
        ]),
    { ...column('AGE', '.metadata.creationTimestamp'), type: 'date' },
  ];
}
