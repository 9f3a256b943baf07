import type { JsonValue } from '@backstage/types';
import {
  type ClusterRegistration,
  type ResolvedSettings,
  catalogueOf,
  offeredChoices,
  resolveRegistration,
  selectEnvironment,
} from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';
import { Components } from '../../form/catalogue/Components';
import { AdvancedFold } from '../../form/schema/AdvancedFold';
import { specInputs } from '../../form/schema/specInputs';
import type { SpecEditorProps, SpecInputs } from '../../form/types';
import { FieldAt } from './FieldAt';
import { fixFor } from './fixFor';
import { KubeconfigQuestion } from './KubeconfigQuestion';
import { SubnetQuestion } from './SubnetQuestion';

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
    'network.createDNS': settings.reservesAddress.value,
    'network.key': settings.pool?.value,
    'network.providerConfig': settings.networkProviderConfig.value,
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
  const { onChange, draft, context, omit = [] } = props;
  const manifest = draft.manifest as ClusterRegistration;
  const environment =
    context.related && selectEnvironment(manifest.spec, context.related);
  const resolved = resolveRegistration(
    manifest,
    environment,
    catalogueOf(context.profile),
  );
  const { inherited, enabled } = resolved;
  const inputs: SpecInputs = {
    ...specInputs(props),
    offered: offeredChoices(draft.manifest, context, Boolean(props.previous)),
    inherited: inheritedValues(resolved),
  };

  return (
    <>
      {!props.withoutComponents && (
        <Components
          {...props}
          {...{ inherited, enabled }}
          fixFor={component => fixFor(component, inputs)}
        >
          {enabled.some(({ needs }) => needs.includes('lb-range')) && (
            <div data-lb-range>
              <FieldAt inputs={inputs} path="network.lbRange" />
            </div>
          )}
        </Components>
      )}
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
        summary="The cluster’s labels in Argo CD, DNS, the API server’s address and more. Most clusters need none of it."
        inputs={inputs}
        omit={[...ASKED_ABOVE, ...omit]}
        findings={draft.findings.filter(
          ({ code }) => code !== 'component-needs',
        )}
      />
    </>
  );
}

RegistrationEditor.placesComponents = true;
