import type { JsonObject } from '@backstage/types';
import pick from 'lodash/pick';
import set from 'lodash/set';
import { actingGrant } from '../../../engine/access/actingGrant';
import { checkPrivileges } from '../../../engine/access/checkPrivileges';
import { privilegesOf } from '../../../engine/access/privilegesOf';
import type { DraftContext } from '../../../engine/flows/create/draftRequest';
import { ownerIn } from '../../../engine/manifest/owner';
import type { Manifest } from '../../../engine/manifest/types';
import { ENVIRONMENT_LABEL } from '../constants';
import { selectEnvironment } from '../settings/selectEnvironment';

/**
 * The environments and provider configs that a form may offer, by their paths
 * below `spec`. A path is left out where any value may do.
 *
 * @param isChange - a privileged team may change what another owns
 */
export function offeredChoices(
  manifest: Manifest,
  { profile, target, related }: DraftContext,
  isChange: boolean,
): Record<string, string[]> {
  const { namespace } = manifest.metadata;
  const owner = ownerIn(manifest);
  const grants = target.grants.filter(each => isChange || each.owner === owner);
  const grant = namespace && actingGrant(grants, { namespace, owner });
  if (!grant || !related) {
    return {};
  }
  // The rest of a draft may be too wrong to be checked.
  const allowed = (
    path: string,
    values: unknown[],
  ): Record<string, string[]> => ({
    [path]: [...new Set(values)]
      .filter(value => typeof value === 'string')
      .filter(value => {
        const spec: JsonObject = pick(
          manifest.spec,
          'source',
          'environmentConfig',
        );
        const tried = { ...manifest, spec: set(spec, path, value) };
        const used = privilegesOf(tried, profile, { related });
        return !checkPrivileges(used, grant, target).some(
          finding => finding.path === `spec.${path}`,
        );
      })
      .sort(),
  });
  const names = related.map(
    ({ metadata }) => metadata.labels?.[ENVIRONMENT_LABEL],
  );
  const environments = allowed('environmentConfig', ['default', ...names]);
  if (grant.privileged && !grant.providerConfigs) {
    return environments;
  }
  const inherited = environments.environmentConfig.map(environmentConfig =>
    selectEnvironment({ environmentConfig }, related),
  );
  return {
    ...environments,
    ...allowed(
      'providerConfigRef',
      grant.providerConfigs ??
        inherited.map(each => each.providerConfigRef ?? 'default'),
    ),
    ...allowed(
      'network.providerConfig',
      grant.providerConfigs ??
        inherited.map(each => each.network?.providerConfig ?? 'default'),
    ),
  };
}
