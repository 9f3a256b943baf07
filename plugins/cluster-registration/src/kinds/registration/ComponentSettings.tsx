import {
  COMPONENT_SETTINGS,
  type OldComponentNeed,
  enabledComponents,
} from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';
import get from 'lodash/get';
import { firstErrorAt } from '../../form/findingText';
import { Fold } from '../../form/Fold';
import { Section } from '../../form/Section';
import type { SpecInputs } from '../../form/types';
import { FieldAt } from './FieldAt';

/** The values that the chosen components read. Those with a good default are folded away. */
export function ComponentSettings(props: {
  inputs: SpecInputs;
}): JSX.Element | null {
  const { spec, findings, inherited } = props.inputs;
  const enabled = enabledComponents(spec);
  const needs = (need: OldComponentNeed): boolean =>
    enabled.some(component => component.needs.includes(need));
  const login =
    get(spec, 'settings.vault.authMethod') ??
    inherited?.['settings.vault.authMethod'] ??
    'token';

  const settings = COMPONENT_SETTINGS.filter(({ component }) =>
    enabled.some(({ id }) => id === component),
  );
  const required = settings.filter(
    each => each.required === 'always' || each.required === login,
  );
  const optional = settings.filter(each => !required.includes(each));

  const fields = (list: typeof settings): JSX.Element[] =>
    list.map(({ path }) => (
      <FieldAt key={path} {...props} path={`settings.${path}`} />
    ));
  const optionalFields = optional.length > 0 && (
    <Fold
      title="Optional component settings"
      summary="Their defaults suit most clusters."
      hasProblem={optional.some(({ path }) =>
        firstErrorAt(findings, `spec.settings.${path}`),
      )}
    >
      {fields(optional)}
    </Fold>
  );
  if (required.length === 0 && !needs('env-label') && !needs('lb-range')) {
    return optionalFields || null;
  }
  return (
    <Section
      title="What your components need to know"
      help="A value in grey is the platform’s, and applies unless you type another."
    >
      {needs('env-label') && (
        <FieldAt
          {...props}
          path="labels.env"
          title="Environment label"
          description="Chooses the configuration that Crossplane gets, such as dev."
        />
      )}
      {needs('lb-range') && <FieldAt {...props} path="network.lbRange" />}
      {fields(required)}
      {optionalFields}
    </Section>
  );
}
