import { ConflictError } from '@backstage/errors';
import {
  type Finding,
  type Removed,
  addToKustomization,
  findKustomization,
  hasErrors,
  removeFromKustomization,
  withoutResources,
} from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';
import type { Commit } from '@cluster-registration/backstage-plugin-cluster-registration-node/alpha';
import type { RepositoryIndex } from '../../indexes/repository/RepositoryIndex';
import { refusal } from '../refusal';
import { keepFolders } from './keepFolders';
import { ownFolderOf } from './ownFolderOf';
import { keptTextFile } from './readTextFiles';

const notAList = (what: string): Error =>
  new ConflictError(
    `${what}, which is not YAML with a plain list under resources. Ask the platform team to mend that file.`,
  );

/** One that cannot be read may list the file all the same. */
function refuseUnreadableAbove(
  path: string,
  repository: RepositoryIndex,
): void {
  findKustomization(path, candidate => {
    const entry = path.slice(candidate.lastIndexOf('/') + 1);
    if (
      repository.tools.files.get(candidate) &&
      removeFromKustomization(
        keptTextFile(repository, candidate).text,
        entry,
      ) === undefined
    ) {
      throw notAList(`${entry} cannot be taken out of ${candidate}`);
    }
    return false;
  });
}

/**
 * Adds to edits of manifests what keeps their folders building and in place.
 * Throws where nothing would.
 *
 * @param removed - the resources that the edits take out
 */
export async function folderEdits(
  edits: Commit['files'],
  removed: Removed[],
  repository: RepositoryIndex,
): Promise<{ files: Commit['files']; findings: Finding[] }> {
  removed
    .filter(({ withFile }) => withFile)
    .forEach(({ path }) => refuseUnreadableAbove(path, repository));
  const leaving = removed.map(each => {
    const own = each.withFile ? ownFolderOf(each, repository) : undefined;
    const stays = edits.some(
      ({ path, content }) =>
        own && path.startsWith(own) && content !== undefined,
    );
    return { ...each, ownFolder: stays ? undefined : own };
  });
  const { texts, findings } = withoutResources(
    repository.tools.kustomizations,
    leaving,
  );
  if (hasErrors(findings)) {
    throw refusal(findings);
  }
  for (const { path } of edits.filter(({ replaces }) => !replaces)) {
    const lister = repository.listerOf(path);
    if (lister) {
      const text =
        texts.get(lister.path) ?? keptTextFile(repository, lister.path).text;
      const content = addToKustomization(text, lister.entry);
      if (content === undefined) {
        throw notAList(`${lister.entry} cannot be added to ${lister.path}`);
      }
      texts.set(lister.path, content);
    }
  }
  const others = [...texts].flatMap(([path, content]) => {
    const { text, blob } = keptTextFile(repository, path);
    return content === text ? [] : [{ path, content, replaces: blob }];
  });
  const kept = await keepFolders(
    [...edits, ...others.filter(({ content }) => content === undefined)],
    leaving.flatMap(({ ownFolder }) => ownFolder ?? []),
    repository,
  );
  return {
    files: [...edits, ...others, ...kept.files],
    findings: [...findings, ...kept.findings],
  };
}
