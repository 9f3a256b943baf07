import type { JsonObject, JsonValue } from '@backstage/types';
import type { Clash } from '../claims/types';
import type { LiveResource } from '../manifest/types';
import type { Read } from '../lookups/types';

/** How many seconds something may take before it counts as a fault. */
export type Patience = {
  /** For an error to go away at the controller's next attempt. */
  retry: number;
  /** For what is in Git to reach the cluster. */
  sync: number;
  /** For a controller that says nothing. */
  silence: number;
  deletion: number;
};

export const DEFAULT_PATIENCE: Patience = {
  retry: 30,
  // Argo CD looks every three minutes, and Flux is often set to ten.
  sync: 900,
  silence: 300,
  deletion: 1800,
};

/** What was found out about a resource's surroundings. What could not be read is left out. */
export type Observations = Record<string, string | number | boolean>;

/** A look at the world that helps to tell why a resource is not healthy. The backend does the reading. */
export type Probe = {
  read: Read;
  /** Gets the body, or nothing for a 404. */
  observe(body: JsonValue | undefined): Observations;
};

/**
 * All that `summarize` needs beside the live resource. It is plain data, so
 * that a browser can judge the resource that it watches as the backend would.
 */
export type Evidence = {
  /** Whether an open pull request adds or changes its file. */
  proposed: boolean;
  /** Whether its file is on the base branch. */
  merged: boolean;
  /** Set once Git is known to have no file for what is live: `removed` if it is known to have had one. */
  noFile?: 'removed' | 'unexplained';
  /** What keeps that pull request from being merged. */
  pullRequest?: {
    conflict?: boolean;
    failingChecks?: boolean;
    checkNames?: string;
    /** Where and why the resource's file in it cannot be read. */
    unreadable?: { place: string; message: string };
  };
  /** Where and why its file on the base branch cannot be read. */
  unreadable?: { place: string; message: string };
  /** The places that define it, in words, if there are several. */
  duplicates?: string;
  /** Why the API server would refuse the file in Git. */
  rejection?: string;
  /** The file's spec with its defaults, and the paths at which the cluster may differ. */
  desired?: { spec: JsonObject; ignored?: string[] };
  /** Since when the cluster has been seen to lack what Git says. */
  unappliedSince?: string;
  /** Whether the cluster was seen not to serve the kind. */
  kindMissing?: boolean;
  /** Since when, if it was seen to serve it before. */
  kindMissingSince?: string;
  /** What it refers to that is not there or not ready, as in "the Network a, which is not ready". */
  waitsFor?: string[];
  /** Something that it needs for itself, and that another has too. */
  clash?: Clash;
  /** The same for what only a pull request asks for. */
  proposedClash?: Clash;
  seen?: Observations;
  /** Whether a probe has yet to report, so that nothing follows from what was not seen. */
  probing?: boolean;
  patience?: Patience;
};

export type Sightings = Evidence & { live?: LiveResource };
