import { ANNOTATION_LOCATION, type Entity } from '@backstage/catalog-model';
import {
  DESCRIPTION_ANNOTATION,
  type FleetEntry,
  type FleetItem,
  PLUGIN_ID,
  RESOURCE_ANNOTATION,
  type ResourceRef,
  entityRefOf,
  formatResourceRef,
  isPartOfAnother,
  qualifiedEntityRefOf,
} from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';
import { coalesce } from '@cluster-registration/backstage-plugin-cluster-registration-node/internal';
import { chunk, isEqual, pick, sortBy } from 'lodash';
import { annotationOf } from '../../annotationOf';
import { ownerOf } from '../../auth/ownerOf';
import type { Core } from '../../coreDeps';
import type { FleetIndex } from '../../fleet/FleetIndex';
import type { Registry } from '../../registry/Registry';
import { waitAtMost } from '../../waitAtMost';

/** `resource` is the one whose card it shows, if any. */
type ForeignEntity = { resource?: string };

const NAMES_PER_CALL = 1_000;
const RECHECK_MS = 10_000;
const MAX_WAIT_MS = 2_000;

function oldest(entries: FleetEntry[]): FleetEntry | undefined {
  return sortBy(
    entries.filter(entry => !isPartOfAnother(entry)),
    [
      ({ live }) => live?.metadata.creationTimestamp,
      ({ merged }) => !merged,
      ({ proposals }) => proposals[0]?.number,
      // Every replica must come to the same answer.
      ({ ref }) => formatResourceRef(ref),
    ],
  )[0];
}

/**
 * Names each resource's catalog entity, which gets the bare name unless another
 * provider's entity has it. The catalog lets no provider take an entity from
 * another, so a name is asked for only until its entity is seen to be ours.
 */
export class Entities {
  private readonly foreign = new Map<string, ForeignEntity>();
  private readonly ours = new Set<string>();
  private readonly unconfirmed = new Set<string>();
  private readonly fresh = new Set<string>();
  /** The foreign names as of the last recheck, less those looked up since: a request's resource takes a while to appear. */
  private expiring = new Set<string>();

  constructor(
    private readonly registry: Registry,
    private readonly fleet: FleetIndex,
    private readonly services: Core<'auth' | 'catalog' | 'logger'>,
  ) {}

  /** The entity that shows this resource, and no other. */
  refOf(ref: ResourceRef): string {
    const profile = this.registry.profile(ref.profile);
    return profile.entity.namedAsResource && !this.hasBareName(ref)
      ? qualifiedEntityRefOf(ref)
      : entityRefOf(ref, profile);
  }

  itemOf(entry: FleetEntry): FleetItem {
    const { ref, merged } = entry;
    const [proposal] = entry.proposals;
    return {
      ref,
      entityRef: this.refOf(ref),
      entityType: this.registry.profile(ref.profile).entity.type,
      owner: ownerOf(entry),
      description: annotationOf(entry, DESCRIPTION_ANNOTATION),
      file: merged && pick(merged, 'path', 'url', 'editUrl'),
      pullRequest: proposal && pick(proposal, 'number', 'url'),
    };
  }

  /** @returns a function that stops it */
  start(): () => void {
    const askFresh = coalesce(() => {
      const names = [...this.fresh];
      this.fresh.clear();
      return this.ask(names);
    });
    const unsubscribe = this.fleet.subscribe(refs => {
      refs.forEach(ref => this.note(ref));
      if (this.fresh.size) {
        askFresh();
      }
    });
    const recheck = coalesce(() => {
      this.expiring.forEach(name => this.forgetIfUnused(name));
      this.expiring = new Set(this.foreign.keys());
      return this.ask([...this.unconfirmed]);
    });
    const timer = setInterval(recheck, RECHECK_MS).unref();
    return () => {
      clearInterval(timer);
      unsubscribe();
    };
  }

  /** For a request, which must name the entity of a resource that is still to come. A slow catalog does not hold it up. */
  async lookUp(refs: Pick<ResourceRef, 'profile' | 'name'>[]): Promise<void> {
    const names = refs
      .filter(ref => this.wantsBareName(ref) && !this.ours.has(ref.name))
      .map(({ name }) => name);
    names.forEach(name => this.expiring.delete(name));
    await waitAtMost(MAX_WAIT_MS, this.ask(names));
  }

  private hasBareName(ref: ResourceRef): boolean {
    const foreign = this.foreign.get(ref.name);
    const holder = foreign
      ? foreign.resource
      : formatResourceRef(
          oldest(this.fleet.named(ref.profile, ref.name))?.ref ?? ref,
        );
    return holder === formatResourceRef(ref);
  }

  private wantsBareName({ profile }: Pick<ResourceRef, 'profile'>): boolean {
    return this.registry.profiles.some(
      ({ id, entity }) => id === profile && entity.namedAsResource,
    );
  }

  private refsNamed(name: string): ResourceRef[] {
    return this.registry.profiles
      .filter(({ entity }) => entity.namedAsResource)
      .flatMap(({ id }) => this.fleet.named(id, name))
      .map(({ ref }) => ref);
  }

  private forgetIfUnused(name: string): boolean {
    const unused = this.refsNamed(name).length === 0;
    if (unused) {
      const all = [this.foreign, this.ours, this.unconfirmed, this.fresh];
      all.forEach(names => names.delete(name));
    }
    return unused;
  }

  private note(ref: ResourceRef): void {
    const { name } = ref;
    if (
      this.wantsBareName(ref) &&
      !this.forgetIfUnused(name) &&
      !this.ours.has(name) &&
      !this.unconfirmed.has(name)
    ) {
      this.unconfirmed.add(name);
      this.fresh.add(name);
    }
  }

  /** Never throws: while the catalog cannot be read, the last answers hold. */
  private async ask(names: string[]): Promise<void> {
    const { auth, catalog, logger } = this.services;
    try {
      for (const some of chunk(names, NAMES_PER_CALL)) {
        const { items } = await catalog.getEntitiesByRefs(
          {
            entityRefs: some.map(name => `resource:default/${name}`),
            fields: ['metadata.annotations'],
          },
          { credentials: await auth.getOwnServiceCredentials() },
        );
        const changed = some.filter((name, at) => this.record(name, items[at]));
        if (changed.length) {
          this.fleet.touch(changed.flatMap(name => this.refsNamed(name)));
        }
      }
    } catch (error) {
      logger.debug(`Cannot read the catalog: ${(error as Error).message}`);
    }
  }

  /** @returns whether this changes who has the name */
  private record(name: string, entity: Entity | undefined): boolean {
    const before = this.foreign.get(name);
    const annotations = entity?.metadata?.annotations ?? {};
    const isOurs = annotations[ANNOTATION_LOCATION]?.startsWith(
      `${PLUGIN_ID}:`,
    );
    if (isOurs && this.unconfirmed.delete(name)) {
      this.ours.add(name);
    }
    if (entity && !isOurs) {
      this.foreign.set(name, { resource: annotations[RESOURCE_ANNOTATION] });
    } else {
      this.foreign.delete(name);
    }
    return !isEqual(before, this.foreign.get(name));
  }
}
