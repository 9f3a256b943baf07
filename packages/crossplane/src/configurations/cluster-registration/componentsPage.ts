import {
  type Catalogue,
  type ComponentGroup,
  type ComponentSetting,
  describeEntryNeed,
  type PlatformComponent,
  REGISTRATION_NEEDS,
} from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';
import { code, page, plain, table } from '../../generate/markdown';

export function componentsPage(catalogue: Catalogue): string {
  return page(
    '# Platform components',
    'These are the components of [the default catalogue](../packages/crossplane/components.yaml), for the ApplicationSets of [stuttgart-things/argocd](https://github.com/stuttgart-things/argocd). Each is a boolean at `spec.platform.<group>.<key>`, off by default, and becomes a label on the Argo CD cluster Secret. You can [build the Configurations for your own](build.md).',
    [
      '- **Every label is written**, as `"true"` or `"false"`, because most of those sets take a missing label for "on". A group\'s umbrella label is true when a component that needs it is on. [Plain labels](build.md#plain-labels-and-annotations) are kept.',
      '- **Needs** are checked before a pull request opens, and reported in the `ComponentsValid` condition. The API server does not refuse them, so any running cluster can be described as it is.',
      "- **Name limit** is the longest cluster name that fits in the component's Helm release names.",
      '- **Switched off** says what becomes of the installed resources. Those left running are no longer managed by Argo CD.',
    ].join('\n'),
    ...catalogue.groups.flatMap(group => groupSection(group, catalogue)),
    '## Settings',
    'These fields of `spec.settings` become annotations on the cluster Secret. A value from the environment is written only while a component that reads it is on.',
    table(
      ['Setting', 'Read by', 'Required', 'Annotation'],
      catalogue.settings.map(({ path, readBy, required, annotation }) => [
        code(path),
        readBy.map(code).join(', ') || 'every cluster',
        whenRequired(required),
        code(annotation),
      ]),
    ),
    'The operator never removes an annotation. To go back from Kubernetes login, set `vault.authMethod: token` instead of deleting the field.',
  );
}

function whenRequired(required: ComponentSetting['required']): string {
  if (typeof required === 'boolean') return required ? 'yes' : 'no';
  return Array.isArray(required)
    ? `by ${required.map(code).join(', ')}`
    : `with ${code(`${required.setting}: ${required.is}`)}`;
}

function groupSection(
  { id, title, description = '', umbrella }: ComponentGroup,
  { components }: Catalogue,
): string[] {
  const label = umbrella ? ` Umbrella label: ${code(umbrella.label)}.` : '';
  return [
    `## ${title}`,
    `${plain(description)} Field: ${code(`spec.platform.${id}`)}.${label}`,
    table(
      ['Key', 'What it does', 'Needs', 'Name limit', 'Switched off', 'Label'],
      components
        .filter(({ group }) => group === id)
        .map(component => [
          code(component.key),
          plain(component.description ?? ''),
          needsOf(component),
          String(component.maxNameLength ?? ''),
          component.whenSwitchedOff.replace('-', ' '),
          labelsOf(component),
        ]),
    ),
  ];
}

function labelsOf({
  label,
  gates,
  optIn,
  umbrella,
}: PlatformComponent): string {
  const mode = umbrella ? ' (opt-in, with the umbrella)' : ' (opt-in)';
  return [code(label) + (optIn ? mode : ''), ...gates.map(code)].join(', ');
}

function needsOf({ requires, needs, excludes }: PlatformComponent): string {
  return [
    ...requires.map(code),
    ...needs.map(need =>
      typeof need === 'string'
        ? REGISTRATION_NEEDS[need]
        : describeEntryNeed(need),
    ),
    ...excludes.map(id => `${code(id)} off`),
  ].join('; ');
}
