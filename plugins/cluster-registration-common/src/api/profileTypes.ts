import type { ResourceType } from '../engine/manifest/types';
import type { ReferenceValues } from '../engine/profile/declared/references';
import type { Declarations } from '../engine/profile/Declarations';
import type { ProfileDefinition } from '../engine/profile/definition/ProfileDefinition';

/** A profile from configuration. */
export type ProfileSummary = Pick<
  ProfileDefinition,
  'id' | 'noun' | 'entityType' | 'template'
> & {
  /** Absent until its schema has been read. */
  type?: ResourceType;
  /** The fields that are marked as secrets. */
  secrets: NonNullable<Declarations['fields']>;
  /** Why it is not served, or is served as it last was. */
  problem?: string;
};

/** `GET /profiles`. */
export type ProfilesResponse = { items: ProfileSummary[] };

/** A resource that a reference can name. */
export type ReferenceCandidate = {
  name: string;
  /** A value is absent while the resource does not have it yet. */
  values: ReferenceValues;
  /** Absent if its health cannot be told. */
  ready?: boolean;
};

/** `GET /references?profile=&target=&namespace=`: an item for each of the profile's references. */
export type ReferencesResponse = {
  items: {
    candidates: ReferenceCandidate[];
    /** False while the cluster cannot be read. */
    complete: boolean;
  }[];
};

/** On a generated template: the kind that it creates, as `<kind>.<group>`. */
export const TEMPLATE_KIND_ANNOTATION = 'cluster-registration/kind';

/** On a generated template: its {@link TemplateProfile}, as JSON. */
export const TEMPLATE_PROFILE_ANNOTATION = 'cluster-registration/profile';

/** What the CLI must know of a profile before it starts a task. */
export type TemplateProfile = Pick<ProfileSummary, 'id' | 'secrets'> & {
  version?: string;
};
