import {
  LABEL_SYNTAX,
  type Schema,
} from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';

// The fields whose insides and rules come from a catalogue, through `schemaWithComponents`.

// The API server estimates the cost of a rule over keys from this bound.
const MAX_ENTRIES = 64;

export const platform: Schema = {
  type: 'object',
  title: 'Platform components',
  description:
    'What Argo CD installs on the cluster. Everything is off unless switched on here.',
  default: {},
};

export const settings: Schema = {
  type: 'object',
  title: 'Component settings',
  description:
    "Values that some components need. Each defaults to the environment's.",
};

export const labels: Schema = {
  type: 'object',
  title: 'Labels',
  description:
    "More labels for the cluster in Argo CD, such as env: dev, on top of the environment's. A label that you remove here stays in Argo CD, so change its value instead.",
  maxProperties: MAX_ENTRIES,
  additionalProperties: {
    type: 'string',
    description:
      'Up to 63 letters, digits, "-", "_" and ".", starting and ending with a letter or digit.',
    maxLength: 63,
    pattern: LABEL_SYNTAX.value,
  },
};

export const annotations: Schema = {
  type: 'object',
  title: 'Annotations',
  description:
    "More annotations for the cluster in Argo CD, on top of the environment's. An annotation that you remove here stays in Argo CD.",
  maxProperties: MAX_ENTRIES,
  // With MAX_ENTRIES, this stays near Kubernetes' 256 KiB for all annotations.
  additionalProperties: { type: 'string', maxLength: 4096 },
};
