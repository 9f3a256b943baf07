import type { JsonObject } from '@backstage/types';
import compact from 'lodash/compact';
import pickBy from 'lodash/pickBy';
import type { ProfileComponents } from '../../components/Catalogue';
import { componentsOn, plainEntries } from '../../components/labels';
import type { Finding } from '../../findings/Finding';
import { errorAt, quote } from '../../findings/findings';
import { firstValueAt } from '../../manifest/fieldPatterns';
import type { LiveResource } from '../../manifest/types';
import type { ArgoCdDeclaration } from '../Declarations';
import type { ArgoCdHook } from '../hooks/ArgoCdCluster';
import type { ProfileData } from '../Profile';
import { holds } from './expressions';

/** The name scope of all that becomes a cluster of Argo CD, which knows no namespaces for them. */
export const ARGO_CD_NAMES = 'argocd-cluster';

const READY =
  "self.status.conditions.exists(each, each.type == 'Ready' && each.status == 'True')";
const NAME = 'metadata.name';

/** People can commit anything. */
export function textEntries(
  components: ProfileComponents,
  manifest: JsonObject,
  map: 'labels' | 'annotations',
): Record<string, string> {
  return pickBy(
    plainEntries({ components }, manifest, map),
    value => typeof value === 'string',
  );
}

function hasOwnName(
  manifest: JsonObject,
  { name = NAME }: ArgoCdDeclaration,
): boolean {
  return firstValueAt(manifest, name) === firstValueAt(manifest, NAME);
}

/** The portal finds a cluster's Applications by its resource's name, so another would show it another's. */
export function checkArgoCdName(
  manifest: JsonObject,
  declaration: ArgoCdDeclaration,
): Finding[] {
  const name = firstValueAt(manifest, NAME);
  return compact([
    name &&
      !hasOwnName(manifest, declaration) &&
      errorAt(
        declaration.name ?? NAME,
        'invalid-value',
        `Argo CD’s name for the cluster must be ${quote(name)} too.`,
      ),
    name === 'in-cluster' &&
      errorAt(
        NAME,
        'name-taken',
        `Argo CD uses the name ${quote(name)} itself.`,
        'Choose another name.',
      ),
  ]);
}

export function declaredArgoCdHook(
  declaration: ArgoCdDeclaration,
  components: ProfileComponents,
  { type, schema }: ProfileData,
): ArgoCdHook {
  // Until it has made its Secret, a cluster of its name can only be another's.
  const isRegistered = (live: LiveResource): boolean =>
    Boolean(live.status) &&
    holds(declaration.registeredWhen ?? READY, { self: live }, schema);
  return {
    components: components.catalogue.components,
    cluster: manifest => ({
      identified: hasOwnName(manifest, declaration) && isRegistered(manifest),
      namespace:
        declaration.namespace ??
        type.sharedNamespace ??
        manifest.metadata.namespace ??
        '',
      labels: {
        'argocd.argoproj.io/secret-type': 'cluster',
        ...declaration.labels,
        ...textEntries(components, manifest, 'labels'),
      },
      pendingLabels: components.catalogue.provided.labels,
      annotations: textEntries(components, manifest, 'annotations'),
      enabled: componentsOn({ components }, manifest).map(({ id }) => id),
    }),
  };
}
