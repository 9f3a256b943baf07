import type { JsonObject } from '@backstage/types';
import { enabledComponents } from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';
import omit from 'lodash/omit';
import { Prerequisites } from '../../components/Prerequisites';
import { Option, Options } from '../Option';
import { SchemaFields } from '../schema/SchemaField';
import { Section } from '../Section';
import type { SpecEditorProps, SpecInputs } from '../types';
import type { SpecProps } from './FieldAt';

const SOURCES = ['kubeconfigSecretRef', 'existingSecretRef'] as const;

export function KubeconfigQuestion({
  spec,
  onChange,
  draft,
  schema,
  inputs,
}: SpecEditorProps & SpecProps): JSX.Element {
  const source = SOURCES.find(each => spec[each] !== undefined);
  const choose = (next: JsonObject): void =>
    onChange({ ...omit(spec, SOURCES), ...next });
  const { name } = draft.ref;
  // Clearing the name must not jump back to the first answer.
  const keepingAnswer: SpecInputs = {
    ...inputs,
    set: (path, value) =>
      inputs.set(path, value ?? (path[1] === 'name' ? '' : undefined)),
  };

  return (
    <Section
      title="Where is the cluster’s kubeconfig?"
      help="Argo CD installs the components, and needs it to reach the cluster."
    >
      <Options>
        <Option
          group="kubeconfig"
          title="In the usual Secret"
          description={`${inputs.inherited?.argocdNamespace}/${name}. It can be created later.`}
          locked={inputs.kept?.existingSecretRef}
          checked={!source}
          onChange={() => choose({})}
        />
        <Option
          group="kubeconfig"
          title="In another Secret"
          description="Such as one that External Secrets delivers."
          locked={inputs.kept?.existingSecretRef}
          checked={source === 'kubeconfigSecretRef'}
          onChange={() => choose({ kubeconfigSecretRef: { name } })}
        />
        <Option
          group="kubeconfig"
          title="Argo CD has the cluster already"
          description="It only gains an address and labels, and no components."
          {...(source === 'existingSecretRef' &&
            enabledComponents(spec).length > 0 && {
              problem: 'Components cannot be installed this way.',
              fix: {
                label: 'Turn them off',
                apply: () => onChange(omit(spec, 'platform')),
              },
            })}
          locked={inputs.locked?.existingSecretRef}
          checked={source === 'existingSecretRef'}
          onChange={() => choose({ existingSecretRef: { name } })}
        />
      </Options>
      {source && (
        <SchemaFields
          schema={schema.properties?.[source] ?? {}}
          path={[source]}
          inputs={keepingAnswer}
        />
      )}
      <Prerequisites items={draft.description?.prerequisites ?? []} />
    </Section>
  );
}
