import compact from 'lodash/compact';
import isEqual from 'lodash/isEqual';
import { warningAt } from '../../../engine/findings/findings';
import { switchedComponents } from '../../../engine/profile/componentHooks';
import type { Consequence } from '../../../engine/profile/hooks/Consequence';
import type { ResolvedRegistration } from '../settings/resolveRegistration';
import { bindingOf, teamKubeconfigName } from '../settings/teamKubeconfig';
import { inheritedValues } from './inheritedValues';
import { keysLeftBehind } from './keysLeftBehind';

type Policy = 'Update' | 'Delete';

function has({ spec }: ResolvedRegistration, policy: Policy): boolean {
  return spec.managementPolicies?.includes(policy) ?? false;
}

/** Without Update, a change waits in Git. */
function whenApplied(after: ResolvedRegistration): string {
  return has(after, 'Update') ? '' : 'once Update is added, ';
}

function components(
  before: ResolvedRegistration,
  after: ResolvedRegistration,
): Consequence[] {
  return switchedComponents(
    after,
    before.enabled,
    after.enabled,
    whenApplied(after),
  );
}

/** What a registered cluster loses, or has to be reached by. */
function connection(
  before: ResolvedRegistration,
  after: ResolvedRegistration,
): Consequence[] {
  const [was, is] = [before, after].map(({ spec }) => ({
    project: !spec.existingSecretRef && spec.autoProject !== false,
    server: spec.server?.address === 'Kubeconfig' ? {} : spec.server,
  }));
  const then = whenApplied(after);
  const { registered, fqdn } = before.manifest.status ?? {};
  const possible: [unknown, string, string, string][] = [
    [
      fqdn && before.createDNS.value && !after.createDNS.value,
      'dns-removed',
      'spec.network.createDNS',
      `DNS is switched off: ${then}the record ${fqdn} is removed.`,
    ],
    [
      was.project && !is.project,
      'project-dropped',
      'spec.autoProject',
      `Its Argo CD project is switched off: ${then}the platform no longer provides it, and an Application cannot sync without its project.`,
    ],
    [
      !isEqual(was.server, is.server),
      'server-changed',
      'spec.server',
      `Its server changes: ${then}Argo CD dials the new address, and loses the cluster if that does not answer.`,
    ],
    [
      !isEqual(before.kubeconfigSecret?.value, after.kubeconfigSecret?.value),
      'kubeconfig-changed',
      'spec.kubeconfigSecretRef',
      `Its kubeconfig changes: ${then}Argo CD deploys to whichever cluster the new one leads to.`,
    ],
  ];
  return possible
    .filter(([applies]) => registered && applies)
    .map(([, code, path, message]) => warningAt(path, code, message));
}

function policies(
  before: ResolvedRegistration,
  after: ResolvedRegistration,
): Consequence[] {
  const warning = (code: string, message: string): Consequence =>
    warningAt('spec.managementPolicies', code, message);
  const gains = (policy: Policy): boolean =>
    has(after, policy) && !has(before, policy);
  return compact([
    !has(after, 'Update') &&
      warning(
        'no-update',
        'Its management policies leave out Update, so no change reaches Argo CD until Update is added.',
      ),
    gains('Update') &&
      warning(
        'updates-resume',
        'Update is switched on, so every change that was merged without it now takes effect.',
      ),
    gains('Delete') &&
      warning(
        'removal-deregisters',
        'From now on, removing the file deregisters the cluster.',
      ),
  ]);
}

/** Once the cluster is registered, the schema's rules refuse another pool. */
function changedPool(
  before: ResolvedRegistration,
  after: ResolvedRegistration,
): Consequence[] {
  const [was, is] = [before.pool?.value, after.pool?.value];
  const { pinned, registered } = before.manifest.status ?? {};
  return was && was !== is && !pinned && !registered
    ? [
        warningAt(
          'spec.network.key',
          'pool-changed',
          `The subnet can change only until the cluster is registered. If the operator has reserved an address in ${was} already, that stays reserved until it is released in clusterbook.`,
        ),
      ]
    : [];
}

/** The Secret cannot follow by itself, as the portal can neither read nor write one. */
function handedKubeconfig(
  before: ResolvedRegistration,
  after: ResolvedRegistration,
): Consequence[] {
  const secret = after.spec.kubeconfigSecretRef?.name ?? '';
  const [from, to] = [before, after].map(
    ({ manifest }) => bindingOf(secret, manifest)?.owner,
  );
  return from && !to
    ? [
        warningAt(
          'spec.kubeconfigSecretRef',
          'kubeconfig-handed-over',
          `The kubeconfig stays in the Secret ${secret}, which ${from} may still name. The new owner should put its own into ${teamKubeconfigName(after.manifest) ?? 'another Secret'}, and name that under kubeconfigSecretRef.`,
        ),
      ]
    : [];
}

export function registrationConsequences(
  before: ResolvedRegistration,
  after: ResolvedRegistration,
): Consequence[] {
  return [
    components,
    keysLeftBehind,
    inheritedValues,
    changedPool,
    handedKubeconfig,
    connection,
    policies,
  ].flatMap(consequencesOf => consequencesOf(before, after));
}
