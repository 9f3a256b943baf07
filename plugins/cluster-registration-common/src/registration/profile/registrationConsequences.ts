import type { Consequence } from '../../change/types';
import { enabledComponents } from '../enabledComponents';
import type { ClusterRegistrationStatus } from '../generated/types';
import { resolveSettings } from '../resolveSettings';
import type { ClusterRegistration, RegistrationEnvironment } from '../types';
import { inheritedValues } from './inheritedValues';
import { keysLeftBehind } from './keysLeftBehind';

export type Version = {
  manifest: ClusterRegistration & { status?: ClusterRegistrationStatus };
  environment: RegistrationEnvironment | undefined;
};

function switchedComponents(before: Version, after: Version): Consequence[] {
  const [was, is] = [before, after].map(({ manifest }) =>
    enabledComponents(manifest.spec),
  );
  const off = was
    .filter(component => !is.includes(component))
    .map(({ id, title, whenSwitchedOff }): Consequence => {
      const path = `spec.platform.${id}`;
      return whenSwitchedOff === 'deleted'
        ? {
            severity: 'destructive',
            code: 'workloads-deleted',
            path,
            message: `${title} is switched off: Argo CD deletes its workloads from the cluster.`,
          }
        : {
            severity: 'warning',
            code: 'workloads-left',
            path,
            message: `${title} is switched off: its workloads are left running, and nothing updates or repairs them any more.`,
          };
    });
  const on = is
    .filter(component => !was.includes(component))
    .map(({ id, title }): Consequence => ({
      severity: 'info',
      code: 'installed',
      path: `spec.platform.${id}`,
      message: `${title} is switched on: Argo CD installs it.`,
    }));
  return [...off, ...on];
}

function policies(before: Version, after: Version): Consequence[] {
  const has = ({ manifest }: Version, policy: 'Update' | 'Delete'): boolean =>
    manifest.spec?.managementPolicies?.includes(policy) ?? false;
  const warning = (code: string, message: string): Consequence[] => [
    { severity: 'warning', code, path: 'spec.managementPolicies', message },
  ];
  return [
    ...(has(after, 'Update')
      ? []
      : warning(
          'no-update',
          'Its management policies leave out Update, so no change reaches Argo CD until Update is added.',
        )),
    ...(has(after, 'Update') && !has(before, 'Update')
      ? warning(
          'updates-resume',
          'Update is switched on, so every change that was merged without it now takes effect.',
        )
      : []),
    ...(has(after, 'Delete') && !has(before, 'Delete')
      ? warning(
          'removal-deregisters',
          'From now on, removing the file deregisters the cluster.',
        )
      : []),
  ];
}

/** Once the cluster is registered, the schema's rules refuse another pool. */
function mendedPool(before: Version, after: Version): Consequence[] {
  const [was, is] = [before, after].map(
    ({ manifest, environment }) =>
      resolveSettings(manifest, environment).pool?.value,
  );
  const { pinned, registered } = before.manifest.status ?? {};
  return was && was !== is && !pinned && !registered
    ? [
        {
          severity: 'warning',
          code: 'pool-changed',
          path: 'spec.network.key',
          message: `The subnet can change only until the cluster is registered. If the operator has reserved an address in ${was} already, that stays reserved until it is released in clusterbook.`,
        },
      ]
    : [];
}

export function registrationConsequences(
  before: Version,
  after: Version,
): Consequence[] {
  return [
    switchedComponents,
    keysLeftBehind,
    inheritedValues,
    mendedPool,
    policies,
  ].flatMap(consequencesOf => consequencesOf(before, after));
}
