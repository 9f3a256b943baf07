import type { JsonValue } from '@backstage/types';
import {
  type ClusterRegistration,
  type ResolvedSettings,
  offeredChoices,
  resolveSettings,
  selectEnvironment,
} from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';
import isEqual from 'lodash/isEqual';
import { AdvancedFold } from '../../form/schema/AdvancedFold';
import { specInputs } from '../../form/schema/specInputs';
import type { SpecEditorProps, SpecInputs } from '../../form/types';
import { useFormWrite } from '../../form/useFormWrite';
import { ComponentPicker } from './ComponentPicker';
import { ComponentSettings } from './ComponentSettings';
import { KubeconfigQuestion } from './KubeconfigQuestion';
import { SubnetQuestion } from './SubnetQuestion';
import { withoutUnusedSettings } from './switchComponent';

const ASKED_ABOVE = [
  'platform',
  'settings',
  'network.key',
  'network.skipReservation',
  'kubeconfigSecretRef',
  'existingSecretRef',
];

function inheritedValues(
  settings: ResolvedSettings,
): Record<string, JsonValue | undefined> {
  return {
    argocdNamespace: settings.argocdNamespace.value,
    providerConfigRef: settings.providerConfigRef.value,
    'existingSecretRef.namespace': settings.argocdNamespace.value,
    'kubeconfigSecretRef.namespace': settings.argocdNamespace.value,
    'labels.env': settings.labels.env,
    'network.createDNS': settings.reservesAddress.value,
    'network.key': settings.pool?.value,
    'network.providerConfig': settings.networkProviderConfig.value,
    ...Object.fromEntries(
      Object.entries(settings.componentSettings).map(([path, each]) => [
        `settings.${path}`,
        each?.value,
      ]),
    ),
  };
}

type RegistrationEditorProps = SpecEditorProps & {
  /** For a kind that has these fields among others: the paths that its own editor deals with. */
  omit?: string[];
  withoutComponents?: boolean;
};

/** Asks for a ClusterRegistration in a developer's words, and folds the rest away. */
export function RegistrationEditor(
  props: RegistrationEditorProps,
): JSX.Element {
  const { spec, onChange, draft, context, omit = [] } = props;
  const manifest = draft.manifest as ClusterRegistration;
  const environment =
    context.related && selectEnvironment(manifest.spec, context.related);
  const inputs: SpecInputs = {
    ...specInputs(props),
    offered: offeredChoices(draft.manifest, context, Boolean(props.previous)),
    inherited: inheritedValues(resolveSettings(manifest, environment)),
  };

  // An effect, as choosing a preset switches components off too.
  useFormWrite(() => {
    const pruned = withoutUnusedSettings(spec, props.previous);
    if (!isEqual(pruned, spec)) {
      onChange(pruned);
    }
  });

  return (
    <>
      {!props.withoutComponents && <ComponentPicker {...props} />}
      <ComponentSettings inputs={inputs} />
      <SubnetQuestion
        inputs={inputs}
        onChange={onChange}
        environment={environment}
        pools={draft.suggestions['spec.network.key']}
      />
      {inputs.specSchema.properties?.kubeconfigSecretRef && (
        <KubeconfigQuestion {...props} inputs={inputs} />
      )}
      <AdvancedFold
        summary="Labels, DNS, the API server’s address and more. Most clusters need none of it."
        inputs={inputs}
        omit={[...ASKED_ABOVE, ...omit]}
        findings={draft.findings.filter(
          ({ code }) => code !== 'component-needs',
        )}
      />
    </>
  );
}
