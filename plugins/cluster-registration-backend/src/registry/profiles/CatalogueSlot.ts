import type { JsonObject } from '@backstage/types';
import {
  type Kinds,
  type Profile,
  type ProfileDefinition,
  type Schema,
  type SchemaSource,
  type Xrd,
  buildProfile,
  catalogueOfXrd,
  servedKinds,
} from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';
import { intersection, isEqual, union } from 'lodash';
import type { DefinitionRead } from './followDefinition';
import type { BuildResult, Slot } from './ProfileSlot';

/** What is known of one cluster's XRD. */
type Seen = {
  document?: JsonObject;
  /** From the last XRD that could be used. */
  profile?: Profile;
  /** Why that is not known to be the current one. */
  problem?: string;
};

const NOT_READ: Seen = { problem: 'its XRD has not been read yet' };

/** An API server sorts a schema's fields, and their order is that of the form and of a new file. */
function inOrderOf(model: Schema | undefined, schema: Schema): Schema {
  const { properties, items } = schema;
  const keys = Object.keys(properties ?? {});
  const known = intersection(Object.keys(model?.properties ?? {}), keys);
  return {
    ...schema,
    ...(items && { items: inOrderOf(model?.items, items) }),
    ...(properties && {
      properties: Object.fromEntries(
        union(known, keys).map(key => [
          key,
          inOrderOf(model?.properties?.[key], properties[key]),
        ]),
      ),
    }),
  };
}

function profileOfXrd(base: Profile, document: JsonObject): Profile {
  const { version } = base.type;
  const served = servedKinds(document).find(
    ({ type }) => type.version === version,
  );
  if (!served) throw new Error(`It does not serve ${version}.`);
  const catalogue = catalogueOfXrd(document as Xrd);
  const schema = inOrderOf(
    base.forCatalogue?.(catalogue).schema,
    served.schema,
  );
  return { ...base, ...base.forCatalogue?.(catalogue, schema) };
}

/** Builds a built-in profile from the schema and the components of each target's XRD. */
export class CatalogueSlot implements Slot {
  readonly source: SchemaSource;
  outcome: BuildResult = {};

  private readonly seen = new Map<string, Seen>();

  /** @param targets - the ids of those that serve it, in their order */
  constructor(
    readonly definition: ProfileDefinition,
    private readonly targets: string[],
    private readonly kinds: Kinds,
    private readonly base: Profile,
    private readonly warn: (message: string) => void,
  ) {
    this.source = { xrd: `${base.type.plural}.${base.type.group}` };
    this.build();
  }

  take(read: DefinitionRead, cluster: string, targets: string[]): void {
    const before = this.seen.get(targets[0]) ?? NOT_READ;
    const now = this.after(read, before);
    targets.forEach(id => this.seen.set(id, now));
    if (now.profile === before.profile && now.problem === before.problem) {
      return;
    }
    if (now.problem) {
      this.warn(`In the cluster ${cluster}: ${this.sentence(now)}`);
    }
    this.build();
  }

  private after(read: DefinitionRead, before: Seen): Seen {
    const { profile } = before;
    if ('document' in read) {
      const { document } = read;
      if (isEqual(document, before.document)) return before;
      try {
        return { document, profile: profileOfXrd(this.base, document) };
      } catch (error) {
        const reason = (error as Error).message.split('\n')[0];
        const problem = `its XRD cannot be used (${reason.replace(/\.$/, '')})`;
        return { document, profile, problem };
      }
    }
    if (read.reason === 'not-installed') return { profile };
    return read.reason === 'forbidden'
      ? { profile, problem: 'the portal may not read its XRD' }
      : // The outage of a whole cluster is reported as that.
        before;
  }

  private sentence({ profile, problem }: Seen): string {
    return `The components of ${this.base.type.kind} are ${profile ? 'as they were last read' : 'the default ones'}, because ${problem}.`;
  }

  private buildFor(seen: Seen): Profile {
    const { profile = this.base, problem } = seen;
    const profiles = this.kinds.profiles.map(each =>
      each === this.base ? profile : each,
    );
    return {
      ...buildProfile(this.definition, undefined, { ...this.kinds, profiles }),
      ...(problem && { componentsProblem: this.sentence(seen) }),
    };
  }

  private build(): void {
    const seenIn = (id: string): Seen => this.seen.get(id) ?? NOT_READ;
    const [first, ...others] = this.targets;
    const differs = (id: string): boolean =>
      seenIn(id) !== seenIn(first) &&
      !isEqual(seenIn(id).document ?? id, seenIn(first).document);
    try {
      const profile = this.buildFor(seenIn(first));
      const variants = others
        .filter(differs)
        .map(id => [id, this.buildFor(seenIn(id))]);
      this.outcome = {
        profile: variants.length
          ? { ...profile, byTarget: Object.fromEntries(variants) }
          : profile,
      };
    } catch (error) {
      this.outcome = { problem: (error as Error).message };
    }
  }
}
