import type { Schema } from '@cluster-registration/backstage-plugin-cluster-registration-common';
import type { PrinterColumn, Xrd } from '../types';

// What Crossplane 2.2 adds to the schema of every XR.

const text: Schema = { type: 'string' };

const objectOf = (
  properties: Record<string, Schema>,
  required = Object.keys(properties),
): Schema => ({ type: 'object', required, properties });

const reference = objectOf({ name: text });
const selector = objectOf({
  matchLabels: { type: 'object', additionalProperties: text },
});

export function crossplaneSpec(scope: Xrd['spec']['scope']): Schema {
  return {
    type: 'object',
    properties: {
      compositionRef: reference,
      compositionSelector: selector,
      compositionRevisionRef: reference,
      compositionRevisionSelector: selector,
      compositionUpdatePolicy: {
        ...text,
        enum: ['Automatic', 'Manual'],
        default: 'Automatic',
      },
      resourceRefs: {
        type: 'array',
        'x-kubernetes-list-type': 'atomic',
        items: objectOf(
          {
            apiVersion: text,
            kind: text,
            name: text,
            ...(scope === 'Cluster' && { namespace: text }),
          },
          ['apiVersion', 'kind'],
        ),
      },
    },
  };
}

export const conditions: Schema = {
  type: 'array',
  'x-kubernetes-list-type': 'map',
  'x-kubernetes-list-map-keys': ['type'],
  items: objectOf(
    {
      type: text,
      status: text,
      reason: text,
      message: text,
      lastTransitionTime: { ...text, format: 'date-time' },
      observedGeneration: { type: 'integer', format: 'int64' },
    },
    ['lastTransitionTime', 'reason', 'status', 'type'],
  ),
};

const column = (name: string, jsonPath: string): PrinterColumn => ({
  name,
  type: 'string',
  jsonPath,
});

export const printerColumns: PrinterColumn[] = [
  column('SYNCED', ".status.conditions[?(@.type=='Synced')].status"),
  column('READY', ".status.conditions[?(@.type=='Ready')].status"),
  column('COMPOSITION', '.spec.crossplane.compositionRef.name'),
  {
    ...column(
      'COMPOSITIONREVISION',
      '.spec.crossplane.compositionRevisionRef.name',
    ),
    priority: 1,
  },
  { ...column('AGE', '.metadata.creationTimestamp'), type: 'date' },
];
