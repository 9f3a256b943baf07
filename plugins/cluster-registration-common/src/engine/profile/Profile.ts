import type { JsonObject } from '@backstage/types';
import type {
  Catalogue,
  InheritedValues,
  ProfileComponents,
} from '../components/Catalogue';
import type { Finding } from '../findings/Finding';
import type { LiveResource, Manifest, ResourceType } from '../manifest/types';
import type { Schema } from '../schema/Schema';
import type { Declarations } from './Declarations';
import type { ArgoCdHook } from './hooks/ArgoCdCluster';
import type { Claim, CompetingKind } from './hooks/Claim';
import type { Consequence } from './hooks/Consequence';
import type { Decommissioning } from './hooks/Decommissioning';
import type { Description } from './hooks/Description';
import type { DiagnosisRule } from './hooks/DiagnosisRule';
import type { Lookup, SuggestionSource } from './hooks/Lookup';
import type { Privilege } from './hooks/Privilege';
import type { Probe } from './hooks/Probe';
import type { ProfileContext } from './hooks/ProfileContext';
import type { FactRule, StatusRules } from './hooks/StatusRules';
import type { PoolSource, Traits } from './hooks/Traits';

/** A starting point for a request. */
export type Preset = {
  id: string;
  title: string;
  description?: string;
  spec: JsonObject;
  /** For the manifest's own metadata. */
  labels?: Record<string, string>;
  annotations?: Record<string, string>;
};

/** The part of a profile that is plain data. */
export type ProfileData = Declarations & {
  id: string;
  /** What people call one of these, in lower case, such as `cluster`. */
  noun: string;
  type: ResourceType;
  schema: Schema;
  presets: Preset[];
  entity: {
    /** Its `spec.type` in the catalog. */
    type: string;
    /** Whether the bare name is the entity's name. Only one profile can have that. */
    namedAsResource?: boolean;
  };
  /** The registries in which a name is unique across namespaces, targets and profiles. */
  nameScopes: string[];
  status: StatusRules;
  /** For a kind whose labels choose what Argo CD installs. */
  components?: ProfileComponents;
  /** Set while `components` may not be the cluster's: what they are instead, and why. */
  componentsProblem?: string;
  /** The ids of the targets that serve it. All do if this is absent. */
  targets?: string[];
  /** Whether it ships with the plugins, which then have its template and know every kind of its API group. */
  builtIn?: boolean;
};

/**
 * What a profile can add in code. Manifests arrive with their defaults. The
 * functions run often, also in browsers: they must be quick, do no I/O and not throw.
 *
 * @alpha
 */
export type ProfileCode = {
  /** Shared resources that the other functions need. Anyone who can open the form can read them, but for those in another team's namespace. */
  related?: {
    type: ResourceType;
    labelSelector?: string;
    /** The only paths that are held, beside the name and namespace. */
    keep?: string[];
  }[];
  /** Writes out a short form, before the manifest is checked and committed. It gets it unchecked, and without defaults. */
  expand?(manifest: Manifest, context: ProfileContext): Manifest;
  /** Writes out a value for which the API's default will not do. It gets the manifest unchecked, and in a change the earlier version. */
  complete?(manifest: Manifest, previous?: Manifest): Manifest;
  /** What the kind's admission webhook would say. Unlike `check`, it sees all of the metadata, and the earlier version. */
  admit?(
    manifest: Manifest,
    previous: LiveResource | undefined,
    context: ProfileContext,
  ): Finding[];
  /** Problems that the schema cannot express. Its fields have the right types, and of its metadata only the name is given. */
  check?(manifest: Manifest, context: ProfileContext): Finding[];
  describe?(manifest: LiveResource, context: ProfileContext): Description;
  /** What a change does that its diff does not show. Both versions have the live status, if there is one. */
  consequences?(
    before: LiveResource,
    after: LiveResource,
    context: ProfileContext,
  ): Consequence[];
  /** What to look at while a resource is not healthy. Its diagnoses find the results under `seen`. */
  probes?(live: LiveResource, context: ProfileContext): Probe[];
  /** Tried after those under the profile's `status.diagnoses`, where the same id replaces one. */
  diagnoses?: DiagnosisRule[];
};

/**
 * A kind that needs no configuration, with its code.
 *
 * @alpha
 */
export type ProfileOptions = ProfileCode & {
  id: string;
  /** What people call one of these, in lower case. */
  noun: string;
  type: ResourceType;
  /** The `openAPIV3Schema` of that version. */
  schema: JsonObject;
  /** What the card shows, and the types of the conditions that must be true. */
  status?: { facts: FactRule[]; healthy: string[] };
};

/** The hooks that are not open to modules. */
type InternalCode = {
  /** For a kind whose XRD is built from a catalogue: the profile for another. By default it has the schema that would be built. */
  forCatalogue?(catalogue: Catalogue, schema?: Schema): Profile;
  /** What applies to its components where the manifest says nothing. It gets the manifest unchecked. */
  inherited?(
    manifest: Pick<Manifest, 'spec'>,
    context: ProfileContext,
  ): InheritedValues | undefined;
  /** What the manifest uses that could be someone else's. The target decides whether it may. */
  privileges?(
    manifest: LiveResource,
    context: ProfileContext,
    previous?: LiveResource,
  ): Privilege[];
  /** What it needs for itself alone, beside its name. It gets the manifest as `traits` does, with the live status if there is one. */
  claims?(manifest: LiveResource, context: ProfileContext): Claim[];
  competingKinds?: CompetingKind[];
  /** Checks that need a read from a server. */
  lookups?(manifest: Manifest, context: ProfileContext): Lookup[];
  suggestions?(manifest: Manifest, context: ProfileContext): SuggestionSource[];
  /** What the fleet can be filtered by. It gets the manifest as it is: without defaults, and maybe not valid. */
  traits?(manifest: LiveResource, context: ProfileContext): Traits;
  /** For a kind that registers a cluster with Argo CD. */
  argoCd?: ArgoCdHook;
  /** How to learn the size of the pools that one of {@link Traits.pool}'s sources keeps. */
  pools?(source: string): PoolSource;
  /** Without this, decommissioning only removes the file. */
  decommissioning?: Decommissioning;
  /** What to assume of an earlier version when only its file is known. */
  assumeLive?(manifest: Manifest): LiveResource;
};

/** Tells the engine how to serve one kind. */
export type Profile = ProfileData &
  ProfileCode &
  InternalCode & {
    /** Every version that the API server serves, without the profile's overlays. */
    versions?: { type: ResourceType; schema: Schema }[];
    /** The profile for each target whose cluster has another release of the schema. */
    byTarget?: Record<string, Profile>;
  };

/** The kinds that are written in code. The engine has none of its own. */
export type Kinds = {
  /** Those that need no configuration, the default one first. */
  profiles: readonly Profile[];
  /** What a profile from configuration can name under `code`. */
  code: Readonly<Record<string, ProfileCode>>;
};
