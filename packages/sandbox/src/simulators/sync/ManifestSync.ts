import { isEqual } from 'lodash';
import type { Log } from '../../controller/Simulator';
import type { GiteaClient } from '../../gitea/GiteaClient';
import { resourceKey } from '../../kubernetes/keys';
import type { KubernetesClient } from '../../kubernetes/KubernetesClient';
import { parseManifests } from '../../kubernetes/readManifests';
import type { Resource } from '../../kubernetes/types';

// Argo CD passes over a file that holds this anywhere.
const SKIP_MARKER = '+argocd:skip-file-rendering';

/** Makes the cluster hold the manifests on a repository's `main`, as Argo CD with pruning and without self-heal does. */
export class ManifestSync {
  /** What is ours to prune, each with the manifest that was last accepted. */
  private readonly applied = new Map<string, Resource>();
  private manifestsByBlob = new Map<string, Resource[]>();
  private syncedCommit?: string;

  constructor(
    private readonly git: GiteaClient,
    readonly repo: string,
    private readonly kubernetes: KubernetesClient,
  ) {}

  /** One refused manifest holds no other back, but a file that cannot be read stops everything. */
  async run(log: Log): Promise<void> {
    const { commit } = await this.git.request<{ commit: { id: string } }>(
      'GET',
      `/repos/${this.repo}/branches/main`,
    );
    if (commit.id === this.syncedCommit) {
      return;
    }
    const wanted = await this.manifestsAt(commit.id);
    const refusals: string[] = [];

    for (const [key, manifest] of wanted) {
      if (!isEqual(manifest, this.applied.get(key))) {
        try {
          await this.kubernetes.apply(manifest, {
            fieldManager: 'argocd-controller',
          });
          this.applied.set(key, manifest);
          log(`Applied ${key}`);
        } catch (error) {
          refusals.push(`${key}: ${error}`);
        }
      }
    }
    for (const [key, manifest] of this.applied) {
      if (!wanted.has(key)) {
        await this.kubernetes.delete(manifest);
        this.applied.delete(key);
        log(`Pruned ${key}`);
      }
    }

    if (refusals.length > 0) {
      this.syncedCommit = undefined;
      throw new Error(`Not applied: ${refusals.join('\n')}`);
    }
    this.syncedCommit = commit.id;
  }

  private async manifestsAt(commit: string): Promise<Map<string, Resource>> {
    const blobs = new Map<string, Resource[]>();
    for (const [path, sha] of await this.git.listFiles(this.repo, commit)) {
      if (/\.ya?ml$/.test(path)) {
        blobs.set(
          sha,
          this.manifestsByBlob.get(sha) ?? (await this.read(path, sha)),
        );
      }
    }
    this.manifestsByBlob = blobs;
    return new Map(
      [...blobs.values()].flat().map(each => [resourceKey(each), each]),
    );
  }

  private async read(path: string, sha: string): Promise<Resource[]> {
    const text = await this.git.readBlob(this.repo, sha);
    return text.includes(SKIP_MARKER) ? [] : parseManifests(text, path);
  }
}
