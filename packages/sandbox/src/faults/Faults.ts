import {
  BUILT_IN_PROFILES,
  entityRefOf,
} from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';
import type { Sandbox } from '../Sandbox';
import { argoCdFaults } from './argoCdFaults';
import { Committer } from './Committer';
import { crossplaneFaults } from './crossplaneFaults';
import type { Fault } from './Fault';
import { gitFaults } from './gitFaults';
import { operatorFaults } from './operatorFaults';
import { Stage } from './Stage';

export const FAULTS = new Map<string, Fault>(
  Object.entries({
    ...gitFaults,
    ...crossplaneFaults,
    ...operatorFaults,
    ...argoCdFaults,
  }),
);

/** The cluster that has a fault, and the path of its page in the portal. */
export type Staged = { name: string; page: string };

function stagedOn({ xr, name, type }: Stage): Staged {
  const profile = BUILT_IN_PROFILES.find(each => each.type === type)!;
  const ref = { target: 'fleet', profile: profile.id, ...xr.metadata, name };
  const entity = entityRefOf(ref, profile).split('/').pop();
  return { name, page: `/catalog/default/resource/${entity}` };
}

/** Brings faults about in one sandbox, each on a new cluster, and mends them. */
export class Faults {
  private readonly active = new Map<
    string,
    Promise<Staged & { mend(): Promise<unknown> }>
  >();
  private readonly history: string[] = [];
  private readonly committer: Committer;

  constructor(private readonly sandbox: Sandbox) {
    this.committer = new Committer(
      sandbox.gitea.client,
      sandbox.state.gitea.repo,
    );
  }

  /** The ids of those that are not mended yet. */
  get unmended(): string[] {
    return [...this.active.keys()];
  }

  /** Does nothing to a fault that is there already. */
  async produce(id: string): Promise<Staged> {
    const producing = this.active.get(id) ?? this.stage(id);
    this.active.set(id, producing);
    const { name, page } = await producing.catch(error => {
      this.active.delete(id);
      throw error;
    });
    return { name, page };
  }

  async mend(id: string): Promise<Staged> {
    const produced = await this.active.get(id);
    if (!produced) {
      throw new Error(`There is no fault '${id}' to mend.`);
    }
    await produced.mend();
    this.active.delete(id);
    return { name: produced.name, page: produced.page };
  }

  private async stage(
    id: string,
  ): Promise<Staged & { mend(): Promise<unknown> }> {
    const fault = FAULTS.get(id);
    if (!fault) {
      throw new Error(`There is no fault '${id}'.`);
    }
    this.history.push(id);
    const times = this.history.filter(each => each === id).length;
    const stage = new Stage(
      this.sandbox,
      times > 1 ? `${id}-${times}` : id,
      `10.32.${this.history.length % 256}`,
      this.committer,
    );
    const mend = await fault.produce(stage);
    return { ...stagedOn(stage), mend };
  }
}
