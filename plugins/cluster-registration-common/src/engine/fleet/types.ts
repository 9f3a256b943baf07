import type { LiveResource, Manifest } from '../manifest/types';
import type {
  PullRequestHealth,
  PullRequestLink,
} from '../status/pullRequests';
import type { Transformation } from '../transformed/types';
import type { ResourceRef } from './ResourceRef';

/** Why a file cannot be read. Some causes, such as its size, have no line. */
export type FileFault = { line?: number; message: string };

/** A line of a file on a target's base branch. */
export type FilePlace = {
  path: string;
  url: string;
  line?: number;
  /** Where places of several targets are named together. */
  target?: string;
};

/** A manifest on a target's base branch. */
export type MergedFile = {
  path: string;
  url: string;
  editUrl: string;
  /** As it is applied. With a `fault`, it may be an earlier version, or hold no more than what identifies the resource. */
  manifest: Manifest;
  /** Set if a tool changes the file's document before it applies it. */
  transformed?: Transformation;
  fault?: FileFault;
  /** Every place that defines the resource, this one included, if there are several. */
  duplicates?: FilePlace[];
};

/** A manifest that an open pull request adds or changes. */
export type Proposal = PullRequestLink & {
  branch: string;
  path: string;
  /** As it would be applied. With a `fault`, it may hold no more than what identifies the resource. */
  manifest: Manifest;
  transformed?: Transformation;
  fault?: FileFault;
  /** Who asked the portal for it. Absent if a person wrote the file's last commit. */
  requester?: string;
  /** When the pull request was opened. */
  openedAt?: string;
  /** Of its present commit. Absent until the host has been asked. */
  health?: PullRequestHealth;
};

/** All that is known of one resource: in Git, in pull requests and in the cluster. */
export type FleetEntry = {
  ref: ResourceRef;
  merged?: MergedFile;
  /** Lowest number first. */
  proposals: Proposal[];
  live?: LiveResource;
  /** It only runs, and is not among those of its kind that the profile serves. Its name is taken all the same. */
  unserved?: boolean;
};

/** What planning needs to know of the fleet. */
export type Fleet = {
  /** The entries that cannot exist beside a resource because of its name, and its own. */
  claimants(ref: ResourceRef): FleetEntry[];
  /** The repositories and clusters whose entries may be old or missing, in words. */
  unchecked(profile: string): string[];
  /** Whether a target's base branch has this file. */
  hasFile(target: string, path: string): boolean;
};
