import type { JsonObject } from '@backstage/types';
import {
  type Kinds,
  type Profile,
  type ProfileDefinition,
  type SchemaSource,
  buildProfile,
  decodeText,
  withCatalogueFile,
} from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';
import { isEqual } from 'lodash';
import { readFileSync } from 'node:fs';
import { resolve } from 'node:path';
import type { DefinitionRead } from './followDefinition';
import { readSchemaFile } from './readSchemaFile';

export type BuildResult = {
  profile?: Profile;
  problem?: string;
};

/** Holds a profile, and builds it again as clusters are read. */
export type Slot = {
  definition: ProfileDefinition;
  /** Where its schema comes from, unless it is compiled in. */
  source?: SchemaSource;
  outcome: BuildResult;
  take(read: DefinitionRead, cluster: string, targets: string[]): void;
};

/** Builds one profile from its definition and from what each target's cluster holds of its schema. */
export class ProfileSlot implements Slot {
  readonly source?: SchemaSource;
  /** Empty while no cluster has been heard from. */
  outcome: BuildResult = {};

  private readonly documents = new Map<string, JsonObject>();

  /** @param targets - the ids of those that serve it, in their order */
  constructor(
    readonly definition: ProfileDefinition,
    private readonly targets: string[],
    private readonly kinds: Kinds,
  ) {
    const { schema } = definition;
    this.source = schema;
    if (!schema || schema.file) {
      this.attempt(() =>
        buildProfile(
          this.whole(),
          schema && readSchemaFile(schema),
          this.kinds,
        ),
      );
    }
  }

  /** A schema that goes away, or cannot be read, stays as it was last seen. */
  take(read: DefinitionRead, cluster: string, targets: string[]): void {
    if ('problem' in read) {
      if (this.documents.size === 0) {
        const problem = `schema: In the cluster ${cluster}, ${read.problem}.`;
        this.outcome = { problem };
      }
    } else if (!isEqual(this.documents.get(targets[0]), read.document)) {
      targets.forEach(id => this.documents.set(id, read.document));
      this.attempt(() => this.buildForEachTarget());
    }
  }

  /** As with `schema.file`, a relative path starts where the backend runs. */
  private whole(): ProfileDefinition {
    return withCatalogueFile(
      this.definition,
      file => decodeText(readFileSync(resolve(file))) ?? '',
    );
  }

  private buildForEachTarget(): Profile {
    const definition = this.whole();
    const [first, ...others] = this.targets.flatMap(id => {
      const document = this.documents.get(id);
      return document ? { id, document } : [];
    });
    const profile = buildProfile(definition, first.document, this.kinds);
    // Every cluster is watched in one version.
    const pinned = {
      ...definition,
      schema: { ...definition.schema, version: profile.type.version },
    };
    const variants = others
      .filter(({ document }) => !isEqual(document, first.document))
      .map(({ id, document }) => [
        id,
        buildProfile(pinned, document, this.kinds),
      ]);
    return variants.length
      ? { ...profile, byTarget: Object.fromEntries(variants) }
      : profile;
  }

  private attempt(build: () => Profile): void {
    try {
      this.outcome = { profile: build() };
    } catch (error) {
      this.outcome = { problem: (error as Error).message };
    }
  }
}
