import type { ArgoCdStatus, ArgoCdUnread } from './argoCd/types';
import type { JsonObject } from '@backstage/types';
import type { LiveResource } from '../manifest/types';
import type { Clash } from '../profile/hooks/Claim';
import type { Patience } from '../profile/hooks/DiagnosisRule';
import type { Observations } from '../profile/hooks/Probe';

/**
 * All that `summarize` needs beside the live resource. It is plain data, so
 * that a browser can summarize the resource that it watches as the backend would.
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
    behind?: boolean;
    failingChecks?: boolean;
    checkNames?: string;
    /** Why it must not be merged, whatever the host says. */
    hazard?: string;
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
  /** What Argo CD says, or last said, of the cluster that it registers. */
  argoCd?: ArgoCdStatus;
  /** Set only for a kind that registers a cluster with Argo CD. */
  argoCdUnread?: ArgoCdUnread;
  /** What its target's templates leave out for being wrong, in words. Set only where one resource is asked for. */
  leftOut?: string;
  /** Set while the cluster lacks what Git says, if the Application that syncs its file fails. */
  syncFailure?: {
    application: string;
    /** What is in the way, in sentences. */
    obstacle: string;
    nextStep: string;
    message?: string;
    /** Whether the failure is known to hold for what Git has now. */
    certain: boolean;
  };
  patience?: Patience;
};

export type StatusInput = Evidence & { live?: LiveResource };
