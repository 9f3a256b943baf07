import type { LiveResource, ResourceType } from '../../manifest/types';

/** Something that a resource needs for itself alone. Not a Crossplane claim. */
export type Claim = {
  /** Completes "it uses …". Two claims without a range are to the same thing if this is equal. */
  what: string;
  /** The system that has the thing, as in {@link Read.source}. */
  source: string;
  /** The field that asks for it. */
  path: string;
  /** What to do if another has it. */
  hint: string;
  /** The first and the last IPv4 address, as numbers. */
  range?: [number, number];
  /** Claims to different parts do not clash. One without a part is to all of them. */
  part?: string;
  /** Where the thing may be a private one. Completes "that does harm if …". */
  onlyIf?: string;
  /** How many it has yet to get from a pool. Such claims do not clash: they count against a {@link Supply}. */
  amount?: number;
};

/** Two claims to one thing, in words for one of the two resources. */
export type Clash = { certain: boolean; text: string };

/** A kind that the portal does not serve, and whose resources claim the same things. */
export type CompetingKind = {
  source: 'cluster' | 'operatorCluster';
  type: ResourceType;
  /** The paths that `claims` reads. */
  keep: string[];
  claims(resource: LiveResource): Claim[];
};
