import { isEqual } from 'lodash';
import type { Log } from '../../controller/Simulator';
import type { GiteaClient } from '../../gitea/GiteaClient';
import { resourceKey } from '../../kubernetes/keys';
import type { KubernetesClient } from '../../kubernetes/KubernetesClient';
import { KINDS } from '../../kubernetes/kinds';
import { parseManifests } from '../../kubernetes/readManifests';
import type { Resource } from '../../kubernetes/types';
import { type GitOpsTool, toolFor } from './GitOpsTool';

type Synced = { manifest: Resource; tool: GitOpsTool };

// Argo CD passes over a file that holds this anywhere.
const SKIP_MARKER = '+argocd:skip-file-rendering';

/** Makes the cluster hold the manifests on a repository's `main`, as Argo CD and Flux do with pruning on. */
export class ManifestSync {
  /** What is ours to prune, each with the manifest that was last accepted. */
  private readonly applied = new Map<string, Synced>();
  private manifestsByBlob = new Map<string, Resource[]>();
  private syncedCommit?: string;

  constructor(
    private readonly git: GiteaClient,
    readonly repo: string,
    private readonly kubernetes: KubernetesClient,
    private readonly pathPrefix: string,
  ) {}

  /** One refused manifest holds no other back, but a file that cannot be read stops everything. */
  async run(log: Log): Promise<void> {
    const commit = { id: await this.git.headOf(this.repo) };
    if (commit.id === this.syncedCommit) {
      await this.heal();
      return;
    }
    const wanted = await this.manifestsAt(commit.id);
    const refusals: string[] = [];

    for (const [key, synced] of wanted) {
      if (!isEqual(synced, this.applied.get(key))) {
        try {
          await this.apply(synced);
          this.applied.set(key, synced);
          log(`Applied ${key}`);
        } catch (error) {
          refusals.push(`${key}: ${error}`);
        }
      }
    }
    for (const [key, { manifest, tool }] of this.applied) {
      if (!wanted.has(key)) {
        const live = await this.kubernetes.get(manifest);
        const prunes = !live || tool.mayPrune(live);
        if (prunes) {
          await this.kubernetes.delete(manifest);
        }
        this.applied.delete(key);
        log(`${prunes ? 'Pruned' : 'Did not prune'} ${key}`);
      }
    }

    if (refusals.length > 0) {
      this.syncedCommit = undefined;
      throw new Error(`Not applied: ${refusals.join('\n')}`);
    }
    this.syncedCommit = commit.id;
  }

  private async apply({ manifest, tool }: Synced): Promise<void> {
    await this.kubernetes.apply(tool.mark(manifest), {
      fieldManager: tool.fieldManager,
    });
  }

  /** Only raw ClusterbookClusters, so that a test can still break a registration by hand. */
  private async heal(): Promise<void> {
    for (const synced of this.applied.values()) {
      if (synced.manifest.kind === KINDS.clusterbookCluster.kind) {
        await this.apply(synced);
      }
    }
  }

  private async manifestsAt(commit: string): Promise<Map<string, Synced>> {
    const blobs = new Map<string, Resource[]>();
    const wanted = new Map<string, Synced>();
    for (const [path, sha] of await this.git.listFiles(this.repo, commit)) {
      if (path.startsWith(this.pathPrefix) && /\.ya?ml$/.test(path)) {
        const manifests =
          this.manifestsByBlob.get(sha) ?? (await this.read(path, sha));
        blobs.set(sha, manifests);
        for (const manifest of manifests) {
          wanted.set(resourceKey(manifest), { manifest, tool: toolFor(path) });
        }
      }
    }
    this.manifestsByBlob = blobs;
    return wanted;
  }

  private async read(path: string, sha: string): Promise<Resource[]> {
    const text = await this.git.readBlob(this.repo, sha);
    return text.includes(SKIP_MARKER) ? [] : parseManifests(text, path);
  }
}
