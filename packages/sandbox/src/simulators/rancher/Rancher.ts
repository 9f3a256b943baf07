import { randomBytes } from 'node:crypto';
import { kubeconfigText } from '../../kubernetes/kubeconfig';

export type RancherRecord = {
  id: string;
  /** The OpenTofu state that it was created from. */
  state: string;
  kubeconfig: string;
  nodeCommand: string;
  /** When its machines are up, in milliseconds since 1970. */
  builtAt: number;
};

/** Rancher's clusters, by name. No machine is built. */
export class Rancher {
  readonly clusters = new Map<string, RancherRecord>();

  constructor(private readonly buildTimeMs: number) {}

  /** Creates the cluster, or finds the one that this state holds. */
  ensure(name: string, state: string, url: string): RancherRecord {
    const record = this.clusters.get(name) ?? this.create(name, state, url);
    if (record.state !== state) {
      throw new Error(
        `OpenTofu encountered an error. Summary: Creating cluster V2: clusters.provisioning.cattle.io "${name}" already exists`,
      );
    }
    return record;
  }

  destroy(name: string, state: string): void {
    if (this.clusters.get(name)?.state === state) {
      this.clusters.delete(name);
    }
  }

  private create(name: string, state: string, url: string): RancherRecord {
    const id = `c-m-${randomBytes(4).toString('hex')}`;
    const token = (): string => randomBytes(16).toString('hex');
    const server = `${url}/k8s/clusters/${id}`;
    const record = {
      id,
      state,
      kubeconfig: kubeconfigText(name, { server }, token()),
      nodeCommand: `echo 'The sandbox joins no machine.' # ${token()}`,
      builtAt: Date.now() + this.buildTimeMs,
    };
    this.clusters.set(name, record);
    return record;
  }
}
