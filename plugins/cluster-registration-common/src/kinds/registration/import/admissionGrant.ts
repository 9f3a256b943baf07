import type { Finding } from '../../../engine/findings/Finding';
import { infoAt } from '../../../engine/findings/findings';
import type { Manifest } from '../../../engine/manifest/types';
import type { ProfileContext } from '../../../engine/profile/hooks/ProfileContext';
import type { Profile } from '../../../engine/profile/Profile';
import { CLUSTER_REGISTRATION } from '../constants';
import { shellWord } from '../shellWord';

/** As in examples/admission/privileges.yaml. */
function isReserved({ key, value }: { key: string; value: string }): boolean {
  return key === 'allow-all'
    ? value !== 'false' && value !== ''
    : key === 'tier' && value === 'dev';
}

/** How the platform team lets this one registration past the shipped admission policies. */
export function admissionGrant(
  manifest: Manifest,
  profile: Profile,
  context: ProfileContext,
): Finding[] {
  const { name, namespace = '' } = manifest.metadata;
  const used = profile.privileges?.(manifest, context) ?? [];
  const brought = used.flatMap(each => {
    if ('secret' in each && each.secret.namespace !== namespace) {
      return `${shellWord(each.secret.namespace)}/${shellWord(each.secret.name)}`;
    }
    return 'label' in each && !each.inheritedFrom && isReserved(each.label)
      ? `${each.label.key}=${shellWord(each.label.value)}`
      : [];
  });
  const key = `import.${CLUSTER_REGISTRATION.group}/${shellWord(name)}`;
  return namespace && (manifest.spec?.adopt || brought.length > 0)
    ? [
        infoAt(
          '',
          'admission-grant',
          'If the admission policies are in force, the platform team has to allow this import before the registration is merged. On Crossplane’s cluster:',
          `kubectl annotate --overwrite namespace ${shellWord(namespace)} ${key}=${brought.join(',')}`,
        ),
      ]
    : [];
}
