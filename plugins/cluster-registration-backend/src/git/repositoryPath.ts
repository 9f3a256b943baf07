/** The segments of a repository's URL after the host's own root, which may be a sub-path. */
export function repositoryPath(
  repository: string,
  root: string,
  shape: 'owner/name' | 'group/…/name',
): string[] {
  const { origin, pathname } = new URL(repository);
  const prefix = new URL(root).pathname.replace(/\/*$/, '/');
  const segments = pathname.slice(prefix.length).split('/');
  const fits =
    shape === 'owner/name' ? segments.length === 2 : segments.length >= 2;
  if (
    !pathname.startsWith(prefix) ||
    !fits ||
    segments.some(each => each === '' || each === '-')
  ) {
    throw new Error(
      `The repository ${repository} is not of the form ${origin}${prefix}${shape}. Correct it, or the host's address under integrations.`,
    );
  }
  return segments;
}
