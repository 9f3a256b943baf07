import type { JsonObject } from '@backstage/types';
import {
  COMPONENTS,
  type ClusterRegistrationSpec,
  type OldPlatformComponent,
  enabledComponents,
} from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';
import { setAt } from '../../form/schema/setAt';
import { switchComponent } from './switchComponent';

export type Fix = { label: string; spec: JsonObject };

/** One click that deals with a component's problem: by giving it what it needs if that takes no typing. */
export function fixFor(component: OldPlatformComponent, spec: JsonObject): Fix {
  const { network, clusterType }: ClusterRegistrationSpec = spec;
  const enabled = enabledComponents(spec);
  const needs = (...any: OldPlatformComponent['needs']): boolean =>
    any.some(need => component.needs.includes(need));
  const missing = COMPONENTS.find(
    other => component.requires.includes(other.id) && !enabled.includes(other),
  );
  const conflicting = enabled.find(other =>
    component.excludes.includes(other.id),
  );

  if (missing) {
    return {
      label: `Turn on ${missing.title}`,
      spec: switchComponent(spec, missing, true).spec,
    };
  }
  if (conflicting) {
    return {
      label: `Turn off ${conflicting.title}`,
      spec: switchComponent(spec, conflicting, false).spec,
    };
  }
  if (needs('kind-cluster') && clusterType !== 'kind') {
    return {
      label: 'Make it a kind cluster',
      spec: setAt(spec, ['clusterType'], 'kind'),
    };
  }
  if (needs('address', 'dns') && network?.skipReservation) {
    return {
      label: 'Reserve an address',
      spec: setAt(spec, ['network', 'skipReservation'], undefined),
    };
  }
  if (needs('dns', 'dns-if-address') && network?.createDNS === false) {
    return {
      label: 'Turn DNS on',
      spec: setAt(spec, ['network', 'createDNS'], undefined),
    };
  }
  return {
    label: `Turn off ${component.title}`,
    spec: switchComponent(spec, component, false).spec,
  };
}
