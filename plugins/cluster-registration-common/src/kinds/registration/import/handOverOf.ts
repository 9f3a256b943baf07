import isEmpty from 'lodash/isEmpty';
import type { FleetEntry } from '../../../engine/fleet/types';
import { writeYaml } from '../../../engine/manifest/writeYaml';
import { REGISTRATION_OWNER_ANNOTATION } from '../constants';
import { missingProtection, protectionFor, trackedBy } from './protection';
import { releaseCommand } from './releaseCommand';
import type { HandOver, RawCluster } from './types';

/** A file on the base branch that holds the raw resource. */
export type RawFile = {
  path: string;
  manifest: RawCluster;
  /** False where the portal cannot change it safely, as in a List. */
  editable: boolean;
};

type HandOverFacts = {
  live: RawCluster;
  files: RawFile[];
  /** The address of an open pull request of the import that touches those files. */
  pullRequestUrl?: string;
  /** The registration of that name, wherever it has got to. */
  registration?: FleetEntry;
};

function awaitReview(step: HandOver['step'], url: string): HandOver {
  const text = 'A pull request of the import waits to be merged.';
  return { step, turn: 'reviewer', text, pullRequestUrl: url };
}

/** The portal removes the file, once the cluster shows that this prunes nothing. */
function fromOwnFile(file: RawFile, facts: HandOverFacts): HandOver {
  const { live, pullRequestUrl, registration } = facts;
  // Both have to say it: a sync can take from the resource what the file lacks.
  if (!isEmpty(protectionFor(file.manifest.metadata.annotations, live))) {
    return pullRequestUrl
      ? awaitReview('protect', pullRequestUrl)
      : {
          step: 'protect',
          turn: 'portal',
          text: `A pull request marks the resource in ${file.path} as not to be pruned.`,
        };
  }
  if (!isEmpty(protectionFor(live.metadata.annotations, live))) {
    return {
      step: 'protect',
      turn: 'sync',
      text: `The protection is merged, but the cluster does not show it yet. Wait for the sync, or apply ${file.path} if nothing syncs it.`,
    };
  }
  const url = pullRequestUrl ?? registration?.proposals[0]?.url;
  if (url) {
    return awaitReview('adopt', url);
  }
  return {
    step: 'adopt',
    turn: 'portal',
    text: `The cluster shows the protection. A pull request ${registration ? 'removes it from' : 'adds the registration, and removes the raw resource from'} ${file.path}.`,
  };
}

/** A source that stays would undo each of the registration's changes, so it goes first. */
function fromOtherSource({ live, files }: HandOverFacts): HandOver {
  const tools = trackedBy(live);
  const paths = files.map(({ path }) => path).join(' and ');
  const source = files.length
    ? `The portal cannot edit it in ${paths}.`
    : `${tools.join(' or ')} applies it from a source that the portal does not see.`;
  const missing = files.length
    ? protectionFor(live.metadata.annotations, live)
    : missingProtection(live.metadata.annotations, tools);
  if (!isEmpty(missing)) {
    return {
      step: 'protect',
      turn: 'you',
      text: `${source} Add these annotations there, and wait for the sync. Remove nothing yet: that would deregister the cluster.`,
      snippet: writeYaml({ metadata: { annotations: missing } }).trimEnd(),
    };
  }
  const command = releaseCommand(live);
  return {
    step: 'detach',
    turn: 'you',
    text: `${source} The cluster shows the protection, so remove the resource from there.${command ? ' After the sync, run this against the operator’s cluster.' : ''}`,
    snippet: command,
  };
}

function fromRegistration(
  { live }: HandOverFacts,
  { ref, merged, proposals, live: running }: FleetEntry,
): HandOver {
  if (!merged && !running && proposals.length) {
    return awaitReview('adopt', proposals[0].url);
  }
  const owner = live.metadata.annotations?.[REGISTRATION_OWNER_ANNOTATION];
  if (!running || owner !== `${ref.namespace}/${ref.name}`) {
    return {
      step: 'adopt',
      turn: 'sync',
      text: 'The registration has not taken the cluster over yet. If this lasts, its card says why.',
    };
  }
  const command = releaseCommand(live);
  return command
    ? {
        step: 'release',
        turn: 'you',
        text: 'The registration manages the cluster now. To end the old tool’s claim on it, run this against the operator’s cluster.',
        snippet: command,
      }
    : { step: 'done', turn: 'nobody', text: 'The import is complete.' };
}

/**
 * The step that a cluster's import has reached. It follows from Git and the
 * cluster alone, so anyone can resume it, and none can be taken early.
 */
export function handOverOf(facts: HandOverFacts): HandOver {
  const { live, files, registration } = facts;
  if (files.length === 1 && files[0].editable) {
    return fromOwnFile(files[0], facts);
  }
  if (registration && files.length === 0) {
    return fromRegistration(facts, registration);
  }
  if (files.length > 0 || trackedBy(live).length > 0) {
    return fromOtherSource(facts);
  }
  return {
    step: 'adopt',
    turn: 'portal',
    text: 'No GitOps tool tracks it, so nothing can prune it. A pull request adds the registration.',
  };
}
