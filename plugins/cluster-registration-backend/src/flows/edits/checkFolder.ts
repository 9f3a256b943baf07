import {
  type Draft,
  type Finding,
  checkNewFile,
  hasErrors,
} from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';
import type { RepositoryIndex } from '../../indexes/repository/RepositoryIndex';

/** What the tools that apply its folder would make of a new resource. */
export function checkFolder(
  { file: { path }, manifest, findings }: Draft,
  repository: RepositoryIndex,
): Finding[] {
  const lister = repository.listerOf(path)?.path;
  return hasErrors(findings)
    ? []
    : checkNewFile(path, manifest, repository.tools.kustomizations, lister);
}
