import type { JsonObject } from '@backstage/types';
import {
  teamKubeconfigName,
  toggledComponents,
} from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';
import isEqual from 'lodash/isEqual';
import omit from 'lodash/omit';
import { Prerequisites } from '../../components/Prerequisites';
import { Option, Options } from '../../form/Option';
import { SchemaFields } from '../../form/schema/SchemaField';
import { Section } from '../../form/Section';
import type { SpecEditorProps, SpecInputs } from '../../form/types';
import { usePrefill } from '../../form/usePrefill';
import { useSetAside } from '../../form/schema/useSetAside';

const SOURCES = ['kubeconfigSecretRef', 'existingSecretRef'] as const;

export function KubeconfigQuestion(
  props: SpecEditorProps & { inputs: SpecInputs },
): JSX.Element {
  const { spec, onChange, draft, previous, inputs } = props;
  const sourceIn = (each: JsonObject): (typeof SOURCES)[number] | undefined =>
    SOURCES.find(field => each[field] !== undefined);
  const { name, namespace } = draft.ref;
  const otherSecret = usePrefill(
    'kubeconfigSecretRef',
    { name, namespace },
    props,
  );
  const argoSecret = usePrefill('existingSecretRef', { name }, props);
  // A file that names no Secret uses the one named after the cluster, and keeps it.
  const usual =
    previous && !sourceIn(previous) ? name : teamKubeconfigName(draft.manifest);
  const isWrittenOut =
    previous && isEqual(previous.kubeconfigSecretRef, { name: usual });
  const source =
    isWrittenOut && isEqual(spec.kubeconfigSecretRef, { name: usual })
      ? undefined
      : sourceIn(spec);
  const withSetAside = useSetAside();
  const choose = (next: JsonObject): void =>
    onChange(
      withSetAside(
        spec,
        { ...omit(spec, SOURCES), ...next },
        { all: SOURCES, wanted: Object.keys(next) },
      ),
    );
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
          description={
            usual && name
              ? `${inputs.inherited?.argocdNamespace}/${usual}. It can be created later.`
              : 'It is named after the team and the cluster, and can be created later.'
          }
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
          onChange={() => choose({ kubeconfigSecretRef: otherSecret() })}
        />
        <Option
          group="kubeconfig"
          title="Argo CD has the cluster already"
          description="It only gains an address and labels, and no components. The platform team must have granted your team its Secret."
          {...(source === 'existingSecretRef' &&
            toggledComponents(props.context.profile, { spec }).length > 0 && {
              problem: 'Components cannot be installed this way.',
              fix: {
                label: 'Turn them off',
                apply: () => onChange(omit(spec, 'platform')),
              },
            })}
          locked={inputs.locked?.existingSecretRef}
          checked={source === 'existingSecretRef'}
          onChange={() => choose({ existingSecretRef: argoSecret() })}
        />
      </Options>
      {source && (
        <SchemaFields
          schema={inputs.specSchema.properties?.[source] ?? {}}
          path={[source]}
          inputs={keepingAnswer}
        />
      )}
      {(source || (usual && name)) && (
        <Prerequisites items={draft.description?.prerequisites ?? []} />
      )}
    </Section>
  );
}
