import {
  COMPONENT_SETTINGS,
  COMPONENTS,
  NEEDS,
  NFS_GATE,
  PLATFORMS,
  type OldComponentSetting,
  type OldComponentGroup,
  type OldPlatformComponent,
} from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';
import { code, page, table } from '../../generate/markdown';

const REQUIRED: Record<OldComponentSetting['required'], string> = {
  always: 'yes',
  never: 'no',
  token: 'with token login',
  kubernetes: 'with Kubernetes login',
};

export function componentsPage(): string {
  return page(
    '# Platform components',
    'Each component is a boolean at `spec.platform.<platform>.<key>`, off by default. It becomes a label on the Argo CD cluster Secret, which the ApplicationSets of [stuttgart-things/argocd](https://github.com/stuttgart-things/argocd) select on.',
    [
      '- **Every label is written**, as `"true"` or `"false"`, because those sets take a missing label for "on". A platform\'s umbrella label is true when one of its components is on, not counting the opt-in ones.',
      '- **Needs** are checked before a pull request opens, and reported in the `ComponentsValid` condition. The API server does not refuse them, so any running cluster can be described as it is.',
      "- **Name limit** is the longest cluster name that fits in the component's Helm release names.",
      '- **Switched off** says what becomes of the installed resources. Those left running are no longer managed by Argo CD.',
    ].join('\n'),
    ...PLATFORMS.flatMap(platformSection),
    '## Settings',
    `These fields of \`spec.settings\` become annotations on the cluster Secret. A value from the environment is written only while its component is on. The NFS StorageClass also gets the label ${code(NFS_GATE.label)}.`,
    table(
      ['Setting', 'Read by', 'Required', 'Annotation'],
      COMPONENT_SETTINGS.map(({ path, component, required, annotation }) => [
        code(path),
        code(component),
        REQUIRED[required],
        code(annotation),
      ]),
    ),
    'The operator never removes an annotation. To go back from Kubernetes login, set `vault.authMethod: token` instead of deleting the field.',
  );
}

function platformSection({
  id,
  title,
  description,
  label,
}: OldComponentGroup): string[] {
  return [
    `## ${title}`,
    `${description} Field: ${code(`spec.platform.${id}`)}. Umbrella label: ${code(label)}.`,
    table(
      ['Key', 'What it does', 'Needs', 'Name limit', 'Switched off', 'Label'],
      COMPONENTS.filter(({ platform }) => platform === id).map(component => [
        code(component.key),
        component.description,
        needsOf(component),
        String(component.maxNameLength),
        component.whenSwitchedOff.replace('-', ' '),
        code(component.label) + (component.optIn ? ' (opt-in)' : ''),
      ]),
    ),
  ];
}

function needsOf({ requires, needs, excludes }: OldPlatformComponent): string {
  return [
    ...requires.map(code),
    ...needs.map(need => NEEDS[need]),
    ...excludes.map(id => `${code(id)} off`),
  ].join('; ');
}
