import {
  type Finding,
  folderOf,
  infoAt,
  isKustomization,
} from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';
import type { Commit } from '@cluster-registration/backstage-plugin-cluster-registration-node/alpha';
import { difference, partition, union, uniq } from 'lodash';
import { withoutPrefix } from '../../git/branchNames';
import { listFiles } from '../../git/folder/listFiles';
import type { RepositoryIndex } from '../../indexes/repository/RepositoryIndex';

const KEEPER = {
  name: '.gitkeep',
  content:
    'Argo CD and Flux fail on a missing folder, and then prune nothing.\n',
};

const isManifest = (path: string): boolean => /\.(?:ya?ml|json)$/.test(path);

/** Whether other open removals take all of these. Each of them may have counted on ours to stay. */
async function areLeaving(
  paths: string[],
  repository: RepositoryIndex,
): Promise<boolean> {
  const removals = repository.pulls
    .all()
    .filter(
      ({ branch, fromFork }) =>
        !fromFork &&
        withoutPrefix(repository.target, branch).startsWith('decommission/'),
    );
  if (paths.length === 0 || paths.length > removals.length) {
    return paths.length === 0;
  }
  const touched = await Promise.all(
    removals.map(pull => repository.host.pullRequests.changedPaths(pull)),
  );
  return paths.every(path => touched.some(each => each.includes(path)));
}

function lastIn(folder: string): Finding {
  return infoAt(
    '',
    'last-in-folder',
    `This leaves no resource in ${folder || 'the repository'}. If an Argo CD Application syncs only that, it prunes by itself only with syncPolicy.automated.allowEmpty.`,
    'Without that, sync it by hand once, with pruning.',
  );
}

function goesToo(folder: string): Finding {
  return infoAt(
    '',
    'folder-removed',
    `The folder ${folder} goes too. An Application or a Flux Kustomization that names just that folder then fails, and prunes nothing.`,
    'If there is one, delete it with its resources. One that is generated for each folder goes by itself.',
  );
}

/**
 * Git has no empty folders, so one that loses its last file gets another. A resource's
 * own folder goes with it, and the one around that is kept.
 *
 * @param edits - of manifests, and the deletions that go with them
 */
export async function keepFolders(
  edits: Commit['files'],
  ownFolders: string[],
  repository: RepositoryIndex,
): Promise<{ files: Commit['files']; findings: Finding[] }> {
  const { host, headCommit = '' } = repository;
  const { kustomizations } = repository.tools;
  const [deleted, written] = partition(
    edits,
    ({ content }) => content === undefined,
  ).map(each => each.map(({ path }) => path));
  const listersOf = (path: string): string[] => kustomizations.listing(path);
  // The others are listed nowhere. A patch is not applied by itself.
  const plain = deleted.filter(
    path =>
      listersOf(path).length === 0 &&
      (isKustomization(path) || !kustomizations.texts.has(path)),
  );
  const gone = [
    ...deleted,
    ...deleted.filter(isKustomization).map(path => folderOf(path).slice(0, -1)),
  ];
  const files: Commit['files'] = [];
  const findings = difference(uniq(deleted.flatMap(listersOf)), deleted)
    .filter(
      lister =>
        kustomizations
          .get(lister)
          ?.entries.every(path => gone.includes(path)) &&
        !written.some(path => path.startsWith(folderOf(lister))),
    )
    .map(lister => lastIn(folderOf(lister)));

  for (const own of ownFolders) {
    const listing = await listFiles(host.repository, headCommit, own);
    const [rest, ...more] = listing.filter(
      ({ path }) => !deleted.includes(path),
    );
    const isKept = rest?.path === own + KEEPER.name && more.length === 0;
    if (isKept) {
      files.push({ path: rest.path, content: undefined, replaces: rest.sha });
      deleted.push(rest.path);
    }
    if ((!rest || isKept) && plain.some(path => path.startsWith(own))) {
      findings.push(goesToo(own));
    }
  }

  const aroundOf = (path: string): string =>
    folderOf(
      ownFolders.find(own => path.startsWith(own))?.slice(0, -1) ?? path,
    );
  for (const folder of uniq(plain.map(aroundOf))) {
    const left = (paths: string[]): string[] =>
      difference(union(paths, written), deleted).filter(path =>
        path.startsWith(folder),
      );
    const enough = edits.length + repository.pulls.all().length + 1;
    const known = left(repository.base.filesIn(folder, enough));
    if (!(await areLeaving(known, repository))) {
      continue;
    }
    // The index knows only manifests, and only in the target's folder.
    const listing = await listFiles(host.repository, headCommit, folder);
    const all = left(listing.map(({ path }) => path));
    if (!all.some(isManifest)) {
      findings.push(lastIn(folder));
    }
    if (folder && all.length === known.length) {
      files.push({ path: folder + KEEPER.name, content: KEEPER.content });
    }
  }
  return { files, findings };
}
