import type { Entity } from '@backstage/catalog-model';

type Spec = NonNullable<Entity['spec']>;

const VALUES = [
  'name',
  'owner',
  'namespace',
  'spec',
  'preset',
  'target',
  'description',
  'labels',
  'annotations',
];

const OUTPUTS = [
  'result',
  'pullRequests',
  'pullRequestUrl',
  'entityRef',
  'resourceRef',
  'warnings',
  'applications',
];

const HIDDEN = { 'ui:widget': 'hidden' };
const NOT_REVIEWED = { 'ui:backstage': { review: { show: false } } };
const LINES = { type: 'array', items: { type: 'string' } };

function field(name: string, more: Spec = {}): Spec {
  return {
    title: name,
    type: 'string',
    'ui:field': `ClusterRegistration${name}`,
    ...more,
  };
}

function outputOf(name: string): string {
  return `\${{ steps.create.output.${name} }}`;
}

/** Declares only types. The action checks the values, so that the form and CI get the same findings. */
export function parametersFor(profile: string): Spec[] {
  return [
    {
      title: 'Name and owner',
      required: ['name', 'owner'],
      // The scaffolder would drop a misspelt value without a word.
      propertyNames: { pattern: `^(${VALUES.join('|')}|profile|summary)$` },
      properties: {
        name: field('Name', { 'ui:hideError': true }),
        target: field('Target'),
        owner: field('Owner'),
        namespace: field('Namespace'),
        description: field('Description'),
        profile: field('Profile', {
          default: profile,
          ...HIDDEN,
          ...NOT_REVIEWED,
        }),
      },
    },
    {
      title: 'Set-up',
      properties: {
        preset: field('Preset', NOT_REVIEWED),
        spec: field('Spec', {
          title: 'Set-up',
          type: 'object',
          default: {},
          'ui:hideError': true,
          ...NOT_REVIEWED,
        }),
        // The Spec field asks for these two.
        labels: field('Labels', { type: 'object', ...HIDDEN, ...NOT_REVIEWED }),
        annotations: field('Annotations', {
          type: 'object',
          ...HIDDEN,
          ...NOT_REVIEWED,
        }),
        // The form fills this in for the review step. The action never sees it.
        summary: field('Summary', {
          type: 'object',
          ...HIDDEN,
          properties: {
            // Without a type, each has a row only if there is something to say.
            features: { title: 'Installs' },
            applications: { title: 'Argo CD' },
            labels: { title: 'Labels' },
            annotations: { title: 'Annotations' },
            // Only the built-in profiles have any.
            prerequisites: { ...LINES, ...NOT_REVIEWED },
            settings: { title: 'Settings', ...LINES },
            next: { title: 'What happens next', type: 'string' },
          },
        }),
      },
    },
  ];
}

export function stepsFor(profile: string): Spec[] {
  const values = VALUES.map(name => [name, `\${{ parameters.${name} }}`]);
  return [
    {
      id: 'create',
      name: 'Open the pull request',
      action: 'clusterRegistration:create',
      input: { ...Object.fromEntries(values), profile },
    },
  ];
}

export const TEMPLATE_OUTPUT: Spec = {
  ...Object.fromEntries(OUTPUTS.map(name => [name, outputOf(name)])),
  links: [
    {
      title: 'Follow its status',
      icon: 'catalog',
      entityRef: outputOf('entityRef'),
    },
    {
      title: 'View the pull request',
      if: outputOf('pullRequestUrl'),
      url: outputOf('pullRequestUrl'),
    },
  ],
};
