import type { FleetItem } from '@cluster-registration/backstage-plugin-cluster-registration-common';

/** What a target's templates add to an entity. The catalog takes all of it. */
export type EntityFields = {
  annotations?: Record<string, string>;
  labels?: Record<string, string>;
  tags?: string[];
  links?: { url: string; title: string; icon?: string }[];
  system?: string;
};

/** What one catalog entity is made of. */
export type EntityItem = FleetItem & {
  fields?: EntityFields;
  /** In hexadecimal. It changes when the item does. */
  digest: string;
  /** A source that could say more has not been read yet, so this must not replace what is known. */
  tentative?: true;
};

/** `GET /fleet/digest`: whether a listing is worth fetching. */
export type FleetState = {
  /** The {@link FleetDigest} of all items. */
  digest: string;
  /** The replica knows all that happened before this time, in milliseconds since 1970. */
  asOf: number;
};

/** `GET /fleet`. */
export type FleetListing = Pick<FleetState, 'asOf'> & {
  items: EntityItem[];
  /** False until every repository, pull request and cluster has been read: a missing item then proves nothing. */
  complete: boolean;
  /** The profiles that are configured but cannot be served, so that nothing is known of their resources. */
  unserved: string[];
  replica: string;
};

/** The payload on {@link FLEET_CHANGED_TOPIC}. Every replica reports what it sees. */
export type FleetChange = {
  replica: string;
  /** The ids of the targets concerned. */
  targets: string[];
  /** Absent if it is too large for an event, so that the fleet has to be listed. */
  delta?: { changed: EntityItem[]; removed: string[] };
};
