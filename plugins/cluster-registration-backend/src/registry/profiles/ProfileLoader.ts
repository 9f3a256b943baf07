import {
  type Kinds,
  type Profile,
  type ProfileDefinition,
  type ProfileSummary,
  type SchemaSource,
  checkReferences,
  formatErrors,
  secretFields,
} from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';
import {
  PROFILES_CHANGED_TOPIC,
  coalesce,
} from '@cluster-registration/backstage-plugin-cluster-registration-node/internal';
import { groupBy, map, mapValues, differenceBy, pick } from 'lodash';
import { setTimeout } from 'node:timers/promises';
import type { TargetConfig } from '../../config/readTargets';
import type { Core } from '../../coreDeps';
import { connect } from '../../kubernetes/connect';
import { startWatches } from '../../kubernetes/startWatches';
import type { Registry } from '../Registry';
import { serves } from '../Target';
import { CatalogueSlot } from './CatalogueSlot';
import { type DefinitionRead, followDefinition } from './followDefinition';
import { type BuildResult, ProfileSlot, type Slot } from './ProfileSlot';
import { PROFILES_KEY, readDefinitions } from './readDefinitions';

type RegisteredProfile = {
  id: string;
  /** Absent if its definition has a problem. */
  slot?: Slot;
  problem?: string;
};

const NOT_READ_YET = 'Its schema has not been read yet.';
/** How long the portal's start waits for the clusters' schemas. An outage must not stop it. */
const FIRST_READ_MS = 3_000;

function conflictOf(profile: Profile, others: Profile[]): string | undefined {
  const { group, kind } = profile.type;
  const duplicate = others.find(
    ({ id, type }) =>
      id !== profile.id && type.group === group && type.kind === kind,
  );
  return (
    duplicate &&
    `schema: The profile "${duplicate.id}" serves this kind already.`
  );
}

/**
 * Has the registry serve each configured profile that is sound: at once where the schema
 * is at hand, else once a cluster has it. Says what is wrong with the others.
 */
export class ProfileLoader {
  private readonly registered: RegisteredProfile[];
  private readonly problems = new Map<string, string | undefined>();
  private started = false;
  private readonly announce = coalesce(() =>
    this.core.events
      .publish({ topic: PROFILES_CHANGED_TOPIC, eventPayload: {} })
      .catch((error: Error) =>
        this.core.logger.warn('Cannot announce a profile', error),
      ),
  );

  constructor(
    private readonly registry: Registry,
    private readonly kinds: Kinds,
    private readonly core: Core<'config' | 'events' | 'logger'>,
  ) {
    const targets = registry.targets.map(({ config }) => config.id);
    const configured = readDefinitions(core.config, targets, kinds);
    const others = differenceBy(
      kinds.profiles.filter(each => each.forCatalogue),
      configured,
      'id',
    );
    this.registered = [
      ...configured.map(({ id, definition, problem }) => ({
        id,
        problem,
        slot: definition && this.slotFor(definition),
      })),
      ...others.map(({ id }) => ({ id, slot: this.slotFor({ id }) })),
    ];
  }

  /**
   * Resolves once the schemas have been asked for, so that no request meets the default
   * components in place of a target's own, and Git is read once for all kinds.
   *
   * @returns a function that stops it
   */
  async start(): Promise<() => Promise<void>> {
    this.registry.profilesPending = this.registered.some(({ id }) =>
      id.startsWith(PROFILES_KEY),
    );
    this.reconcile();
    const firstReads: Promise<void>[] = [];
    const stop = startWatches(signal =>
      this.registered.flatMap(({ slot }) =>
        slot ? this.follow(slot, signal, firstReads) : [],
      ),
    );
    await Promise.race([
      Promise.all(firstReads),
      setTimeout(FIRST_READ_MS, undefined, { ref: false }),
    ]);
    this.started = true;
    this.reconcile();
    return stop;
  }

  /** Those that are not built in, whether or not they are served. */
  list(): ProfileSummary[] {
    const configured = this.registered.map(({ id, slot }) => ({
      id,
      ...pick(slot?.definition, 'noun', 'entityType', 'template'),
      secrets: secretFields(slot?.definition ?? {}),
    }));
    return [
      ...this.kinds.profiles
        .filter(({ builtIn }) => !builtIn)
        .map(({ id, noun }) => ({ id, noun, secrets: {} })),
      ...differenceBy(configured, this.kinds.profiles, 'id'),
    ].map(summary => ({
      ...summary,
      type: this.served(summary.id)?.type,
      problem:
        this.problems.get(summary.id) ?? this.registry.unserved.get(summary.id),
    }));
  }

  schemaSourceOf(id: string): SchemaSource | undefined {
    return this.registered.find(each => each.id === id)?.slot?.definition
      .schema;
  }

  private slotFor(definition: ProfileDefinition): Slot {
    const { kinds } = this;
    const targets = map(this.targetsOf(definition), 'id');
    const base = kinds.profiles.find(({ id }) => id === definition.id);
    return base?.forCatalogue
      ? new CatalogueSlot(definition, targets, kinds, base, message =>
          this.core.logger.warn(message),
        )
      : new ProfileSlot(definition, targets, kinds);
  }

  private targetsOf(definition: ProfileDefinition): TargetConfig[] {
    return map(this.registry.targets, 'config').filter(target =>
      serves(target, definition),
    );
  }

  private follow(
    slot: Slot,
    signal: AbortSignal,
    firstReads: Promise<void>[],
  ): Promise<void>[] {
    const { source } = slot;
    if (!source || source.file) {
      return [];
    }
    const clusters = groupBy(
      this.targetsOf(slot.definition),
      'kubernetes.cluster',
    );
    return Object.entries(clusters).map(([cluster, targets]) => {
      let heard = (): void => undefined;
      firstReads.push(new Promise(resolve => (heard = resolve)));
      const onRead = (read: DefinitionRead): void => {
        slot.take(read, cluster, map(targets, 'id'));
        this.reconcile();
        heard();
      };
      const get = connect(targets[0].kubernetes);
      return followDefinition(source, get, onRead, signal);
    });
  }

  private reconcile(): void {
    const outcomes = this.registered.map(
      ({ slot, problem }): BuildResult => slot?.outcome ?? { problem },
    );
    const built = outcomes.flatMap(({ profile }) => profile ?? []);
    this.registered.forEach(({ id, slot }, index) => {
      const { profile, problem: own } = outcomes[index];
      // Its presets may name components that only the cluster knows.
      if (own && !this.started && slot instanceof CatalogueSlot) return;
      const problem = profile
        ? (conflictOf(profile, this.registry.profiles) ??
          (formatErrors(
            checkReferences(profile, [...built, ...this.kinds.profiles]),
          ) ||
            undefined))
        : own;
      if (profile && !problem && !this.registry.profiles.includes(profile)) {
        this.registry.unserved.delete(id);
        this.registry.serve(profile);
        this.core.logger.info(`Serving the profile '${id}'`);
        this.announce();
      }
      if (!this.served(id)) {
        this.registry.unserved.set(id, problem ?? NOT_READ_YET);
      }
      this.report(id, problem);
    });
  }

  private served(id: string): Profile | undefined {
    return this.registry.profiles.find(profile => profile.id === id);
  }

  private report(id: string, problem: string | undefined): void {
    if (problem && problem !== this.problems.get(id)) {
      const served = this.served(id);
      let effect = served ? 'is served as it last was' : 'is not served';
      if (served && this.kinds.profiles.some(each => each.id === id)) {
        // Its settings may have been meant to keep someone out.
        const closed = (each: Profile): Profile => ({ ...each, groups: [] });
        this.registry.serve({
          ...closed(served),
          byTarget: mapValues(served.byTarget, closed),
        });
        effect = 'takes no requests';
      }
      this.core.logger.error(`The profile '${id}' ${effect}. ${problem}`);
    }
    this.problems.set(id, problem);
  }
}
