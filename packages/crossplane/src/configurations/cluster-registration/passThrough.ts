import {
  LABEL_SYNTAX,
  RESERVED_ANNOTATIONS,
  RESERVED_LABELS,
  type Schema,
  type SchemaRule,
} from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';

// The API server estimates the cost of a rule over keys from this bound.
const MAX_ENTRIES = 64;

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
  'x-kubernetes-validations': keyRules(
    RESERVED_LABELS,
    'platform, autoProject or clusterType',
  ),
};

export const annotations: Schema = {
  type: 'object',
  title: 'Annotations',
  description:
    "More annotations for the cluster in Argo CD, on top of the environment's. An annotation that you remove here stays in Argo CD.",
  maxProperties: MAX_ENTRIES,
  // With MAX_ENTRIES, this stays near Kubernetes' 256 KiB for all annotations.
  additionalProperties: { type: 'string', maxLength: 4096 },
  'x-kubernetes-validations': keyRules(RESERVED_ANNOTATIONS, 'settings'),
};

function keyRules(
  { typed, operator }: typeof RESERVED_LABELS,
  typedFields: string,
): SchemaRule[] {
  return [
    noKeyWhere(
      `!k.matches('${LABEL_SYNTAX.key}') || k.indexOf('/') > 253`,
      'is not valid. Use up to 63 letters, digits, dots, dashes and underscores, after an optional prefix such as example.org/.',
    ),
    noKeyWhere(
      `k in ${celList(typed)}`,
      `belongs to a typed field. Set it through ${typedFields}.`,
    ),
    noKeyWhere(
      `k in ${celList(operator)}`,
      'is written by the operator. Remove it.',
    ),
  ];
}

function noKeyWhere(test: string, complaint: string): SchemaRule {
  return {
    rule: `!self.exists(k, ${test})`,
    message: `A key ${complaint}`,
    messageExpression: `'The key "' + self.filter(k, ${test})[0] + '" ${complaint}'`,
  };
}

function celList(keys: readonly string[]): string {
  return `[${keys.map(key => `'${key}'`).join(', ')}]`;
}
