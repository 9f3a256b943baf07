import type { JsonObject } from '@backstage/types';
import type {
  DoctorResult,
  GroupResource,
  Profile,
  ResourceType,
  Right,
  Xrd,
} from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';
import type { DefaultEnvironment } from './defaultEnvironment';
import type { Requirement } from './Requirement';

/** Another project's kind, without which no resource gets ready. */
export type Dependency = Omit<Requirement, 'needs' | 'outcome'> & {
  type: ResourceType;
};

/** What a kind's Crossplane Configuration composes and builds on. The doctor checks it, and viewer tokens are kept from it. */
export type Platform = {
  /** Whether a cluster that lacks the kind gets a mere warning. */
  optional?: boolean;
  /** The kinds that its Composition is made of, whether or not a target serves them. */
  composes?: Profile[];
  /** What its Composition makes in the team's namespace. */
  parts: GroupResource[];
  /** The composed kinds that repeat its spec, so that only the backend may read them. */
  guarded: GroupResource[];
  dependencies?: Dependency[];
  /** What the backend reads in order to check a request. */
  lookupRights?: { backend: Right[]; operator: Right[] };
  /** What it reads in the operator's cluster in order to explain a status. */
  diagnosisRights?: Right[];
  /** Compares an installed XRD with the one of this release. */
  compareXrd(type: ResourceType, xrd: Xrd): DoctorResult;
  checkEnvironment?(
    environment: DefaultEnvironment,
    profile: Profile,
  ): DoctorResult;
  /** Gets the default environment's data. */
  requirements(environment: JsonObject): Requirement[];
};

/** By the id of a profile. A configured kind has none. */
export type Platforms = ReadonlyMap<string, Platform>;
