import type { JsonObject } from '@backstage/types';
import {
  type Profile,
  type ProfileDefinition,
  buildProfile,
} from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';
import { isEqual } from 'lodash';
import type { Reading } from './followDefinition';
import { readSchemaFile } from './readSchemaFile';

export type Outcome = {
  profile?: Profile;
  problem?: string;
};

/** Builds one profile from its definition and from what each target's cluster holds of its schema. */
export class ProfileSlot {
  /** Empty while no cluster has been heard from. */
  outcome: Outcome = {};

  private readonly documents = new Map<string, JsonObject>();

  /** @param targets - the ids of those that serve it, in their order */
  constructor(
    readonly definition: ProfileDefinition,
    private readonly targets: string[],
  ) {
    const { schema } = definition;
    if (!schema || schema.file) {
      this.attempt(() =>
        buildProfile(definition, schema && readSchemaFile(schema)),
      );
    }
  }

  /** A schema that goes away, or cannot be read, stays as it was last seen. */
  take(reading: Reading, cluster: string, targets: string[]): void {
    if ('problem' in reading) {
      if (this.documents.size === 0) {
        const problem = `schema: In the cluster ${cluster}, ${reading.problem}.`;
        this.outcome = { problem };
      }
    } else if (!isEqual(this.documents.get(targets[0]), reading.document)) {
      targets.forEach(id => this.documents.set(id, reading.document));
      this.attempt(() => this.buildForEachTarget());
    }
  }

  private buildForEachTarget(): Profile {
    const [first, ...others] = this.targets.flatMap(id => {
      const document = this.documents.get(id);
      return document ? { id, document } : [];
    });
    const profile = buildProfile(this.definition, first.document);
    // Every cluster is watched in one version.
    const pinned = {
      ...this.definition,
      schema: { ...this.definition.schema, version: profile.type.version },
    };
    const variants = others
      .filter(({ document }) => !isEqual(document, first.document))
      .map(({ id, document }) => [id, buildProfile(pinned, document)]);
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
