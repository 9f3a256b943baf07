import {
  CLUSTER_REGISTRATION,
  OWNER_ANNOTATION,
  type ResourceType,
  apiVersionOf,
  writeYaml,
} from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';
import type { Commit, PullRequest } from '../gitea/GiteaClient';
import { KINDS, refTo } from '../kubernetes/kinds';
import type { KubernetesClient } from '../kubernetes/KubernetesClient';
import type { ResourceRef } from '../kubernetes/types';
import { waitFor } from '../process/waitFor';
import type { Sandbox } from '../Sandbox';
import type { Committer } from './Committer';

/** The new cluster on which one fault is staged, and the moves that faults have in common. */
export class Stage {
  type: ResourceType = CLUSTER_REGISTRATION;
  /** The admission policies let only `platform` choose a Composition or a provider config. */
  team: 'payments' | 'platform' = 'payments';

  constructor(
    readonly sandbox: Sandbox,
    readonly name: string,
    /** A subnet that no other cluster uses, and clusterbook does not know. */
    readonly pool: string,
    readonly commit: Committer,
  ) {}

  get kubernetes(): KubernetesClient {
    return this.sandbox.kubernetes.client;
  }

  get namespace(): string {
    return `team-${this.team}`;
  }

  get path(): string {
    return `clusters/${this.namespace}/${this.name}.yaml`;
  }

  get xr(): ResourceRef {
    const kind = { apiVersion: apiVersionOf(this.type), kind: this.type.kind };
    return refTo(kind, this.name, this.namespace);
  }

  get object(): ResourceRef {
    return refTo(KINDS.object, `${this.name}-registration`, this.namespace);
  }

  get clusterbookCluster(): ResourceRef {
    return refTo(KINDS.clusterbookCluster, this.name);
  }

  file(spec: object = {}, more: object = {}): string {
    const { metadata, ...kind } = this.xr;
    const annotations = {
      [OWNER_ANNOTATION]: `group:default/${this.team}`,
      ...more,
    };
    return writeYaml({ ...kind, metadata: { ...metadata, annotations }, spec });
  }

  /** Puts its file on the base branch, or removes it. */
  push(content: string | null): Promise<string> {
    return this.commit.toBase({ [this.path]: content });
  }

  async propose(otherFiles: Commit['files'] = {}): Promise<PullRequest> {
    const { gitea, state } = this.sandbox;
    const title = `Add cluster ${this.name}`;
    await this.commit.toNewBranch(this.name, title, {
      [this.path]: this.file(),
      ...otherFiles,
    });
    return gitea.client.openPullRequest(state.gitea.repo, {
      head: this.name,
      title,
    });
  }

  /** Pushes its file, and waits until its XR gives this reason. */
  async reach(
    reason: string,
    spec?: object,
    annotations?: object,
  ): Promise<void> {
    await this.push(this.file(spec, annotations));
    await waitFor(
      `${this.name} to reach ${reason}, which another fault may prevent`,
      async () =>
        (await this.kubernetes.get(this.xr))?.status?.reason === reason,
      { timeoutMs: 90_000, intervalMs: 250 },
    );
  }

  /** Spares us the wait for a controller that has backed off. */
  async nudge(ref: ResourceRef): Promise<void> {
    if (await this.kubernetes.get(ref)) {
      const annotations = { 'example.org/nudged': new Date().toISOString() };
      await this.kubernetes.patch(ref, { metadata: { annotations } });
    }
  }
}
