import type {
  Finding,
  Manifest,
} from '@cluster-registration/backstage-plugin-cluster-registration-common';
import type { ServedDocument } from '../files/findManifests';

const TAKEN: Finding = {
  severity: 'error',
  code: 'name-taken',
  path: 'metadata.name',
  message: '',
  hint: 'Choose another name.',
};

/** The same for two documents exactly when they are one object in the cluster. */
export function identityOf({ value, profile }: ServedDocument): string {
  const { name, namespace } = (value as Partial<Manifest>).metadata ?? {};
  return JSON.stringify([
    profile.id,
    profile.type.namespaced && namespace,
    name,
  ]);
}

function claimsOf(manifest: ServedDocument): string[] {
  const name = (manifest.value as Partial<Manifest>).metadata?.name;
  return typeof name === 'string' && name
    ? [
        identityOf(manifest),
        ...manifest.profile.nameScopes.map(scope => `${scope}/${name}`),
      ]
    : [];
}

/** Blames each manifest whose name an earlier one has, as the same object or in a shared registry. */
export function findDuplicates(manifests: ServedDocument[]): Finding[] {
  const holders = new Map<string, ServedDocument>();
  return manifests.flatMap(manifest => {
    const claims = claimsOf(manifest);
    const holder = claims.map(claim => holders.get(claim)).find(Boolean);
    claims.forEach(claim => holders.set(claim, holders.get(claim) ?? manifest));
    if (!holder) {
      return [];
    }
    const { file, line } = holder.locate(TAKEN);
    const message = `The name is already taken by the ${holder.profile.type.kind} in ${file}:${line}.`;
    return manifest.locate({ ...TAKEN, message });
  });
}
