import type { Condition } from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';
import { isEqual, omit } from 'lodash';
import { addFinalizer, removeFinalizer } from '../../controller/finalizers';
import type { ReconcileContext } from '../../controller/startController';
import { withConditions, writeStatus } from '../../controller/status';
import { KINDS, refTo } from '../../kubernetes/kinds';
import { hasStatus } from '../../kubernetes/KubernetesError';
import type { Resource } from '../../kubernetes/types';
import * as conditions from './conditions';
import { ManagementPolicies } from './ManagementPolicies';
import { objectReadiness } from './objectReadiness';
import type { ProviderObject } from './ProviderObject';
import { recordEvent } from './recordEvent';

const { wrap } = conditions;
const FINALIZER = 'finalizer.managedresource.crossplane.io';
const POLL_MS = { untilReady: 30_000, afterwards: 600_000 };

// By the step that failed, which is the first word of the error.
const FAILURE_EVENTS: Record<string, string | undefined> = {
  connect: 'CannotConnectToProvider',
  create: 'CannotCreateExternalResource',
  update: 'CannotUpdateExternalResource',
  delete: 'CannotDeleteExternalResource',
};

/** Holds what has been seen so far, because a failure is reported together with that. */
class ObjectPass {
  private readonly policies: ManagementPolicies;
  private readonly manifest: Resource;
  private live?: Resource;
  private ready?: Condition;

  constructor(
    private object: ProviderObject,
    private readonly context: ReconcileContext,
  ) {
    const { manifest } = object.spec.forProvider;
    const name = manifest.metadata?.name ?? object.metadata.name;
    this.manifest = { ...manifest, metadata: { ...manifest.metadata, name } };
    this.policies = new ManagementPolicies(object.spec.managementPolicies);
  }

  async run(): Promise<void> {
    if (conditions.isPaused(this.object) || this.policies.paused) {
      await this.report(conditions.PAUSED);
      return;
    }
    this.policies.assertSupported();
    if (this.object.metadata.deletionTimestamp) {
      await this.finalize();
      return;
    }
    await this.connect();
    const upToDate = await this.observe().catch(wrap('observe failed'));
    const { client } = this.context;
    this.object = await addFinalizer(client, this.object, FINALIZER);

    if (!this.live && this.policies.allow('Create')) {
      this.ready = conditions.CREATING;
      this.live = await this.apply().catch(
        wrap('create failed: cannot create object'),
      );
      const message = 'Successfully requested creation of external resource';
      await recordEvent(
        this.object,
        { type: 'Normal', reason: 'CreatedExternalResource', message },
        this.context,
      );
    } else if (!upToDate && this.policies.allow('Update')) {
      this.live = await this.apply().catch(
        wrap('update failed: cannot apply object'),
      );
    }
    await this.report(conditions.SYNCED);
    this.context.requeueAfter(
      this.ready?.status === 'True' ? POLL_MS.afterwards : POLL_MS.untilReady,
    );
  }

  async report(synced: Condition): Promise<void> {
    const { status } = this.object;
    const updates = this.ready ? [synced, this.ready] : [synced];
    await writeStatus(this.context.client, this.object, {
      ...status,
      // Upstream too keeps the last copy of a resource that has gone.
      atProvider: this.live ? { manifest: this.live } : status?.atProvider,
      conditions: withConditions(
        status?.conditions,
        conditions.forGeneration(this.object, updates),
      ),
    });
  }

  /** Every provider config leads to the sandbox's one cluster, but it has to exist. */
  private async connect(): Promise<void> {
    const { kind, name } = this.object.spec.providerConfigRef;
    const config =
      kind === KINDS.clusterProviderConfig.kind &&
      (await this.context.get(refTo(KINDS.clusterProviderConfig, name)));
    if (!config) {
      throw new Error(
        `connect failed: cannot get provider config: ${kind}.kubernetes.m.crossplane.io "${name}" not found`,
      );
    }
  }

  private async read(): Promise<Resource | undefined> {
    const reader = this.object.spec.watch ? this.context : this.context.client;
    return reader.get(this.manifest).catch(wrap('cannot get object'));
  }

  /** Returns whether the live resource is as the manifest wants it. */
  private async observe(): Promise<boolean> {
    const live = await this.read();
    this.live = live;
    if (!live) {
      if (this.policies.observeOnly) {
        throw new Error('external resource does not exist');
      }
      return false;
    }
    const policy = this.object.spec.readiness?.policy;
    this.ready = objectReadiness(policy, live, false);
    const wanted = await this.apply({ dryRun: true }).catch(
      wrap('cannot get desired state: cannot dry run SSA'),
    );
    const upToDate =
      isEqual(content(live), content(wanted)) ||
      !(this.policies.allow('Create') || this.policies.allow('Update'));
    this.ready = objectReadiness(policy, live, upToDate);
    return upToDate;
  }

  private async finalize(): Promise<void> {
    const { client } = this.context;
    if (this.policies.allow('Delete')) {
      await this.connect();
      this.live = await this.context.get(this.manifest);
      if (this.live) {
        this.ready = conditions.DELETING;
        await client
          .delete(this.manifest)
          .catch(wrap('delete failed: cannot delete object'));
        await this.report(conditions.SYNCED);
        return;
      }
    }
    await removeFinalizer(client, this.object, FINALIZER);
  }

  /** By force: it takes over a resource of that name, whoever made it. */
  private apply(options?: { dryRun: boolean }): Promise<Resource> {
    return this.context.apply(this.manifest, this.live, {
      fieldManager: `provider-kubernetes/${this.object.metadata.name}`,
      force: true,
      ...options,
    });
  }
}

/** Follows provider-kubernetes, run with `--enable-watches`, through one reconciliation. */
export async function reconcileObject(
  object: ProviderObject,
  context: ReconcileContext,
): Promise<void> {
  const pass = new ObjectPass(object, context);
  try {
    await pass.run();
  } catch (error) {
    if (!hasStatus(error, 409)) {
      const { message } = error as Error;
      await pass.report(conditions.notSynced(message));
      const reason =
        FAILURE_EVENTS[message.split(' ')[0]] ??
        'CannotObserveExternalResource';
      await recordEvent(object, { type: 'Warning', reason, message }, context);
    }
    throw error;
  }
}

function content(resource: Resource): object {
  const { labels, annotations } = resource.metadata;
  return { ...omit(resource, 'metadata', 'status'), labels, annotations };
}
