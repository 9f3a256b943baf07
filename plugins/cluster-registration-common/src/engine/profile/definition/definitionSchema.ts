import type { Schema } from '../../schema/Schema';
import { DEFAULT_PATIENCE } from '../hooks/DiagnosisRule';

const text: Schema = { type: 'string', minLength: 1 };
const flag: Schema = { type: 'boolean' };
const count: Schema = { type: 'integer', minimum: 0 };
const anything: Schema = { 'x-kubernetes-preserve-unknown-fields': true };
const anyObject: Schema = { ...anything, type: 'object' };
const id: Schema = {
  type: 'string',
  pattern: '^[a-z0-9]([-a-z0-9]*[a-z0-9])?$',
  maxLength: 48,
  description: 'Use up to 48 lowercase letters, digits and hyphens.',
};
const namespace: Schema = {
  ...id,
  maxLength: 63,
  description: 'Use up to 63 lowercase letters, digits and hyphens.',
};
const gate = { ifSchemaHas: text, unlessSchemaHas: text };

function record(
  properties: Record<string, Schema>,
  ...required: string[]
): Schema {
  return { type: 'object', properties, required };
}

function listOf(items: Schema): Schema {
  return { type: 'array', items };
}

function mapOf(values: Schema): Schema {
  return { type: 'object', additionalProperties: values };
}

function keyedById(items: Schema): Schema {
  return {
    ...listOf(items),
    'x-kubernetes-list-type': 'map',
    'x-kubernetes-list-map-keys': ['id'],
  };
}

const field = record({
  title: text,
  description: text,
  enum: { ...listOf(anything), minItems: 1 },
  pattern: text,
  minimum: { type: 'number' },
  maximum: { type: 'number' },
  minLength: count,
  maxLength: count,
  required: flag,
  multiline: flag,
  overlay: anyObject,
  hidden: flag,
  when: text,
  default: anything,
  defaultExpression: text,
  immutable: text,
  immutableWhen: text,
  secret: text,
  privileged: text,
  ...gate,
});

const option = record(
  { title: text, description: text, fields: listOf(text), ...gate },
  'title',
);

const reference = record(
  {
    title: text,
    description: text,
    profile: id,
    fill: { ...mapOf(text), minProperties: 1 },
    when: text,
    optional: flag,
    shared: flag,
  },
  'title',
  'profile',
  'fill',
);

const diagnosis = record(
  {
    id,
    when: { ...mapOf(anything), minProperties: 1 },
    after: { type: 'string', enum: Object.keys(DEFAULT_PATIENCE) },
    since: text,
    summary: text,
    messagePath: anything,
    phase: { type: 'string', enum: ['Provisioning', 'Blocked'] },
    certainty: { type: 'string', enum: ['certain', 'likely', 'possible'] },
    fixer: { type: 'string', enum: ['owner', 'platform'] },
    nextStep: text,
    ...gate,
  },
  'id',
  'when',
  'phase',
  'summary',
);

/** What can be set on a built-in profile too. */
const shared = {
  id,
  targets: listOf(text),
  groups: listOf(text),
  presets: keyedById(
    record(
      {
        id,
        title: text,
        description: text,
        spec: anyObject,
        labels: anyObject,
        annotations: anyObject,
        components: listOf(text),
      },
      'id',
      'title',
    ),
  ),
  rules: listOf(
    record(
      {
        rule: text,
        message: text,
        hint: text,
        path: text,
        severity: { type: 'string', enum: ['error', 'warning'] },
        ...gate,
      },
      'rule',
      'message',
    ),
  ),
  changeNotes: listOf(
    record(
      {
        path: text,
        text,
        when: text,
        severity: { type: 'string', enum: ['info', 'warning', 'destructive'] },
        ...gate,
      },
      'path',
      'text',
    ),
  ),
  decommissionNotes: listOf(record({ text, when: text, ...gate }, 'text')),
};

export const BUILT_IN_DEFINITION_SCHEMA = record(shared, 'id');

export const DEFINITION_SCHEMA = record(
  {
    ...shared,
    schema: record({
      file: text,
      xrd: text,
      crd: text,
      kind: text,
      version: text,
    }),
    noun: text,
    namespace,
    only: mapOf(text),
    components: record(
      { catalogue: anyObject, file: text, labels: text, annotations: text },
      'labels',
    ),
    argoCd: record({
      name: text,
      secretName: text,
      namespace,
      labels: mapOf({ type: 'string' }),
      registeredWhen: text,
    }),
    entityType: text,
    template: record({
      enabled: flag,
      title: text,
      description: text,
      owner: text,
      tags: listOf(id),
    }),
    code: text,
    lead: listOf(text),
    fields: mapOf(field),
    choices: listOf(
      record(
        {
          title: text,
          description: text,
          options: { ...listOf(option), minItems: 2 },
        },
        'title',
        'options',
      ),
    ),
    references: listOf(reference),
    status: record({
      facts: listOf(
        record({ label: text, path: text, ...gate }, 'label', 'path'),
      ),
      healthy: listOf(text),
      healthyWhen: mapOf(anything),
      readyLabel: text,
      messagePath: text,
      diagnoses: keyedById(diagnosis),
    }),
  },
  'id',
);
