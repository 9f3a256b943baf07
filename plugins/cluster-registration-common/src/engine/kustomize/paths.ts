export const KUSTOMIZATION_NAMES = [
  'kustomization.yaml',
  'kustomization.yml',
  'Kustomization',
];

/** Empty, or ending in a slash. */
export function folderOf(path: string): string {
  return path.slice(0, path.lastIndexOf('/') + 1);
}

/** The path that an entry of a kustomization stands for. */
export function resolveEntry(kustomization: string, entry: string): string {
  const folder = folderOf(kustomization);
  if (!/(?:^|\/)(?:\.\.?)?(?:\/|$)/.test(entry)) {
    return folder + entry;
  }
  const segments = folder.split('/').slice(0, -1);
  for (const segment of entry.split('/')) {
    if (segment === '..' && (segments.at(-1) ?? '..') !== '..') {
      segments.pop();
    } else if (segment !== '' && segment !== '.') {
      segments.push(segment);
    }
  }
  return segments.join('/');
}
