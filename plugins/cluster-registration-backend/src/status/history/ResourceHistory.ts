import {
  type FleetEntry,
  type HistoryEntry,
  type HistoryResponse,
  type Manifest,
  type MergedFile,
  type MergedPullRequest,
  type Profile,
  type ResourceRef,
  formatResourceRef,
  withoutSecrets,
} from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';
import type { Merge } from '@cluster-registration/backstage-plugin-cluster-registration-node/alpha';
import { LRUCache } from 'lru-cache';
import pLimit from 'p-limit';
import { requesterIn, lastRequester } from '../../git/requesterTrailer';
import type { RepositoryIndex } from '../../indexes/repository/RepositoryIndex';
import { fieldsBetween } from './fieldsBetween';
import { Merges } from './Merges';
import { type Revisions, readRevisions } from './readRevisions';
import type { Revision } from './RevisionReader';

type Arrival = { at: string; pullRequest?: MergedPullRequest };

/** Without `added`, that lies further back than we read. */
type GitTimeline = { added?: Arrival };

const MAX_FIELDS = 50;
const MAX_TEXT_LENGTH = 200;

function arrivalOf({ commit }: Revision, merge: Merge | undefined): Arrival {
  if (!merge) {
    return { at: commit.committedAt };
  }
  const { number, url, openedAt, mergedAt, openedBy } = merge;
  return {
    at: mergedAt,
    pullRequest: { number, url, openedAt, mergedAt, openedBy },
  };
}

/** What happened to the resources of a base branch. Read from Git when asked for, and kept until the file changes. */
export class ResourceHistory {
  private readonly merges: Merges;
  // The index keeps a manifest for as long as its file stays the same.
  private readonly read = new LRUCache<
    string,
    { manifest: Manifest; revisions: Promise<Revisions> }
  >({ max: 200 });
  private readonly timelines = new WeakMap<Manifest, GitTimeline>();
  private readonly squashedRequesters = new WeakMap<
    Revision,
    string | undefined
  >();
  private readonly limit = pLimit(4);

  constructor(private readonly repository: RepositoryIndex) {
    this.merges = new Merges(
      repository.host.pullRequests,
      repository.target.branch,
    );
  }

  async of(
    { ref, merged }: FleetEntry,
    profile: Profile,
  ): Promise<HistoryResponse> {
    if (!merged) {
      return { entries: [], complete: true };
    }
    const { host, target } = this.repository;
    const { revisions, complete } = await this.revisionsOf(ref, merged);
    const limit = pLimit(4);
    const entries = await Promise.all(
      revisions.map(revision => limit(() => this.describe(revision, profile))),
    );
    return {
      // Git orders by when a commit was made, which may be long before its merge.
      entries: entries.sort((a, b) => Date.parse(b.at) - Date.parse(a.at)),
      complete,
      url: host.repository.pageUrl('history', target.branch, merged.path),
    };
  }

  /** Nothing while the resource is not on the base branch. */
  async timeline({
    ref,
    merged,
  }: FleetEntry): Promise<GitTimeline | undefined> {
    if (!merged) {
      return undefined;
    }
    const { revisions, complete } = await this.revisionsOf(ref, merged);
    const first = complete ? revisions.at(-1) : undefined;
    const timeline = {
      added: first && arrivalOf(first, await this.merges.of(first.commit.id)),
    };
    this.timelines.set(merged.manifest, timeline);
    return timeline;
  }

  /** The last answer of `timeline`, if the file is still the same. It never asks Git. */
  knownTimeline({ merged }: FleetEntry): GitTimeline | undefined {
    return merged && this.timelines.get(merged.manifest);
  }

  private revisionsOf(
    ref: ResourceRef,
    { manifest, path }: MergedFile,
  ): Promise<Revisions> {
    const key = formatResourceRef(ref);
    const known = this.read.get(key);
    if (known?.manifest === manifest) {
      return known.revisions;
    }
    const commit = this.repository.headCommit ?? this.repository.target.branch;
    const revisions = this.limit(readRevisions, this.repository, ref, {
      commit,
      path,
    });
    this.read.set(key, { manifest, revisions });
    revisions.catch(() => this.read.delete(key));
    return revisions;
  }

  private async describe(
    revision: Revision,
    profile: Profile,
  ): Promise<HistoryEntry> {
    const { action, movedFrom, commit, before, after } = revision;
    const fields = fieldsBetween(
      before.map(each => withoutSecrets(each, profile)),
      withoutSecrets(after, profile),
    );
    const merge = await this.merges.of(commit.id);
    return {
      action,
      movedFrom,
      fields: fields.slice(0, MAX_FIELDS),
      moreFields: Math.max(0, fields.length - MAX_FIELDS),
      ...arrivalOf(revision, merge),
      requester: (await this.requesterOf(revision, merge))?.slice(
        0,
        MAX_TEXT_LENGTH,
      ),
      author: commit.author.slice(0, MAX_TEXT_LENGTH),
      commit: {
        id: commit.id,
        url: commit.url,
        title: commit.message.split('\n')[0].slice(0, MAX_TEXT_LENGTH),
      },
    };
  }

  /** The portal neither pushes to the base branch nor writes in a fork, so there the trailer is someone else's. */
  private async requesterOf(
    revision: Revision,
    merge: Merge | undefined,
  ): Promise<string | undefined> {
    const { commit, path } = revision;
    if (!merge || merge.fromFork) {
      return undefined;
    }
    if (merge.mergeCommit !== commit.id || merge.headCommit === commit.id) {
      return requesterIn(commit.message);
    }
    // A squash drops the trailer, or keeps it although a person edited the file later.
    if (!this.squashedRequesters.has(revision)) {
      this.squashedRequesters.set(
        revision,
        await lastRequester(
          this.repository.host.repository,
          merge.headCommit,
          path,
        ),
      );
    }
    return this.squashedRequesters.get(revision);
  }
}
