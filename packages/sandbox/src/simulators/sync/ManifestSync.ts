import { groupBy, isEqual, isMatch } from 'lodash';
import type { Log } from '../../controller/Simulator';
import type { GiteaClient } from '../../gitea/GiteaClient';
import { kindKey, resourceKey } from '../../kubernetes/keys';
import type { KubernetesClient } from '../../kubernetes/KubernetesClient';
import { parseManifests } from '../../kubernetes/readManifests';
import type { Kind, Resource } from '../../kubernetes/types';
import { type GitOpsTool, toolFor } from './GitOpsTool';

type Synced = {
  key: string;
  /** As it is applied, with the tool's marks. */
  manifest: Resource;
  folder: string;
  tool: GitOpsTool;
};

/** What a commit asks for, and why some of its folders cannot be read. */
type Revision = {
  commit: string;
  wanted: Map<string, Synced>;
  unreadable: Map<string, string>;
};

// Argo CD passes over a file that holds this anywhere.
const SKIP_MARKER = '+argocd:skip-file-rendering';

/** What one Application or Kustomization syncs: a team's folder, or one at the top. */
function folderOf(path: string): string {
  return /^(clusters\/)?[^/]+(?=\/)/.exec(path)?.[0] ?? '.';
}

/** Makes the cluster hold the manifests on a repository's `main`, as Argo CD and Flux do with pruning and self-heal on. */
export class ManifestSync {
  /** What is ours to prune, each with the manifest that was last accepted. */
  private readonly applied = new Map<string, Synced>();
  private readonly drifted = new Set<string>();
  private manifestsByBlob = new Map<string, Resource[]>();
  private revision?: Revision;

  constructor(
    private readonly git: GiteaClient,
    readonly repo: string,
    private readonly kubernetes: KubernetesClient,
    private readonly pathPrefix: string,
  ) {}

  /** Those that have to be watched for drift. */
  get kinds(): Kind[] {
    const all = Array.from(this.applied.values(), ({ manifest }) => manifest);
    return [...new Map(all.map(each => [kindKey(each), each])).values()];
  }

  /** True if a resource of ours has changed, or is gone, so that the next run has to restore it. */
  notice(live: Resource, gone: boolean): boolean {
    const key = resourceKey(live);
    const synced = this.applied.get(key);
    if (!synced || (!gone && isMatch(live, synced.manifest))) {
      return false;
    }
    this.drifted.add(key);
    return true;
  }

  /** The same for all the resources of a kind. */
  noticeAll(kind: Kind, all: Resource[]): boolean {
    const byKey = new Map(all.map(each => [resourceKey(each), each]));
    return [...this.applied.values()]
      .filter(({ manifest }) => kindKey(manifest) === kindKey(kind))
      .map(({ key, manifest }) =>
        this.notice(byKey.get(key) ?? manifest, !byKey.has(key)),
      )
      .includes(true);
  }

  /** Syncs each folder by itself, and then throws what went wrong in any. */
  async run(log: Log): Promise<void> {
    const commit = await this.git.headOf(this.repo);
    if (commit !== this.revision?.commit) {
      this.revision = await this.read(commit);
    }
    const { wanted, unreadable } = this.revision;
    const changed = [...wanted.values()].filter(
      each =>
        this.drifted.has(each.key) ||
        !isEqual(each, this.applied.get(each.key)),
    );
    const removed = [...this.applied.values()].filter(
      ({ key }) => !wanted.has(key),
    );

    const problems = [...unreadable.values()];
    const work = groupBy([...changed, ...removed], 'folder');
    for (const [folder, entries] of Object.entries(work)) {
      if (!unreadable.has(folder)) {
        problems.push(...(await this.syncFolder(entries, wanted, log)));
      }
    }
    if (problems.length > 0) {
      throw new Error(`Not applied: ${problems.join('\n')}`);
    }
  }

  /** Returns the refusals. */
  private async syncFolder(
    entries: Synced[],
    wanted: Revision['wanted'],
    log: Log,
  ): Promise<string[]> {
    // One alone has nothing to hold back, which spares most runs the dry run.
    for (const entry of entries.length > 1 ? entries : []) {
      const hold = wanted.has(entry.key) && (await this.holdOn(entry));
      if (hold) {
        return [`all of ${entry.folder}, because of ${entry.key}: ${hold}`];
      }
    }
    const refusals: string[] = [];
    for (const entry of entries) {
      const done = wanted.has(entry.key)
        ? this.apply(entry)
        : this.prune(entry);
      await done.then(
        what => log(`${what} ${entry.key}`),
        error => refusals.push(`${entry.key}: ${error}`),
      );
    }
    return refusals;
  }

  /** The refusal of a manifest, if it is one that holds its whole folder back. */
  private holdOn({ manifest, tool }: Synced): Promise<string | undefined> {
    const { fieldManager } = tool;
    return this.kubernetes.apply(manifest, { fieldManager, dryRun: true }).then(
      () => undefined,
      async ({ message }: Error) =>
        (await tool.holdsBack(message, () => this.kubernetes.get(manifest)))
          ? message
          : undefined,
    );
  }

  private async apply(synced: Synced): Promise<string> {
    const { key, manifest, tool } = synced;
    // First, so that what drifts while we write is not lost.
    const hadDrifted = this.drifted.delete(key);
    try {
      await this.kubernetes.apply(manifest, {
        fieldManager: tool.fieldManager,
      });
    } catch (error) {
      if (hadDrifted) {
        this.drifted.add(key);
      }
      throw error;
    }
    this.applied.set(key, synced);
    return 'Applied';
  }

  private async prune({ key, manifest, tool }: Synced): Promise<string> {
    const live = await this.kubernetes.get(manifest);
    const prunes = !live || tool.mayPrune(live);
    if (prunes) {
      await this.kubernetes.delete(manifest);
    }
    this.applied.delete(key);
    this.drifted.delete(key);
    return prunes ? 'Pruned' : 'Did not prune';
  }

  private async read(commit: string): Promise<Revision> {
    const blobs = new Map<string, Resource[]>();
    const wanted = new Map<string, Synced>();
    const unreadable = new Map<string, string>();
    for (const [path, sha] of await this.git.listFiles(this.repo, commit)) {
      if (!path.startsWith(this.pathPrefix) || !/\.ya?ml$/.test(path)) {
        continue;
      }
      const folder = folderOf(path);
      const tool = toolFor(path);
      let manifests = this.manifestsByBlob.get(sha);
      if (!manifests) {
        const text = await this.git.readBlob(this.repo, sha);
        try {
          manifests = text.includes(SKIP_MARKER)
            ? []
            : parseManifests(text, path);
        } catch (error) {
          unreadable.set(folder, `all of ${folder}, because of ${error}`);
          continue;
        }
      }
      blobs.set(sha, manifests);
      for (const each of manifests) {
        const key = resourceKey(each);
        const manifest = tool.mark(each, folder);
        wanted.set(key, { key, manifest, folder, tool });
      }
    }
    this.manifestsByBlob = blobs;
    return { commit, wanted, unreadable };
  }
}
