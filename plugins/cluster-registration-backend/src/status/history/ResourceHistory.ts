import {
  type FleetEntry,
  type HistoryEntry,
  type HistoryResponse,
  type Manifest,
  type MergedFile,
  type Origin,
  type Profile,
  type ResourceRef,
  formatResourceRef,
  withoutSecrets,
} from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';
import type { Merge } from '@cluster-registration/backstage-plugin-cluster-registration-node/alpha';
import { pick } from 'lodash';
import { LRUCache } from 'lru-cache';
import pLimit from 'p-limit';
import { requesterIn, lastRequester } from '../../git/requesterTrailer';
import type { RepositoryIndex } from '../../indexes/repository/RepositoryIndex';
import { fieldsBetween } from './fieldsBetween';
import { Merges } from './Merges';
import { type Revision, RevisionReader } from './RevisionReader';

const MAX_FIELDS = 50;
const MAX_TEXT_LENGTH = 200;
const RETRY_MS = 60_000;

/** What happened to the resources of a base branch. Read from Git when asked for, and kept until the file changes. */
export class ResourceHistory {
  private readonly merges: Merges;
  // The index keeps a manifest for as long as its file stays the same.
  private readonly read = new LRUCache<
    string,
    { manifest: Manifest; revisions: Promise<Revision[]> }
  >({ max: 200 });
  /** Undefined where the addition lies further back than we read. */
  private readonly origins = new WeakMap<Manifest, Origin | undefined>();
  private readonly askedAt = new WeakMap<Manifest, number>();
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
    const revisions = await this.revisionsOf(ref, merged);
    const limit = pLimit(4);
    const entries = await Promise.all(
      revisions.map(revision => limit(() => this.describe(revision, profile))),
    );
    return {
      // Git orders by when a commit was made, which may be long before its merge.
      entries: entries.sort((a, b) => Date.parse(b.at) - Date.parse(a.at)),
      complete: revisions.at(-1)?.action === 'added',
      url: host.repository.pageUrl('history', target.branch, merged.path),
    };
  }

  /** Never waits for Git, lest a status hang with it: the first call asks, and a later one has the answer. */
  originOf({
    ref,
    merged,
    proposals: [proposal],
  }: FleetEntry): Origin | undefined {
    if (!merged) {
      return (
        proposal && {
          pullRequest: pick(proposal, 'number', 'url'),
          openedAt: proposal.openedAt,
        }
      );
    }
    const { manifest } = merged;
    const isDue = Date.now() - (this.askedAt.get(manifest) ?? 0) > RETRY_MS;
    if (
      !this.origins.has(manifest) &&
      isDue &&
      this.repository.state === 'current'
    ) {
      this.askedAt.set(manifest, Date.now());
      this.readOrigin(ref, merged).then(
        origin => this.origins.set(manifest, origin),
        // The timeline then lacks its first times, and the history says why.
        () => undefined,
      );
    }
    return this.origins.get(manifest);
  }

  private async readOrigin(
    ref: ResourceRef,
    merged: MergedFile,
  ): Promise<Origin | undefined> {
    const first = (await this.revisionsOf(ref, merged)).at(-1);
    if (first?.action !== 'added') {
      return undefined;
    }
    const merge = await this.merges.of(first.commit.id);
    return {
      pullRequest: merge && pick(merge, 'number', 'url'),
      openedAt: merge?.openedAt,
      mergedAt: merge?.mergedAt ?? first.commit.committedAt,
    };
  }

  private revisionsOf(
    ref: ResourceRef,
    { manifest, path }: MergedFile,
  ): Promise<Revision[]> {
    const key = formatResourceRef(ref);
    const known = this.read.get(key);
    if (known?.manifest === manifest) {
      return known.revisions;
    }
    const commit = this.repository.headCommit ?? this.repository.target.branch;
    const reader = new RevisionReader(this.repository, ref);
    const revisions = this.limit(() => reader.readBackFrom(commit, path));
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
    const requester = await this.requesterOf(revision, merge);
    return {
      action,
      movedFrom,
      fields: fields.slice(0, MAX_FIELDS),
      moreFields: Math.max(0, fields.length - MAX_FIELDS),
      at: merge?.mergedAt ?? commit.committedAt,
      pullRequest:
        merge &&
        pick(merge, 'number', 'url', 'openedAt', 'mergedAt', 'openedBy'),
      requester: requester?.slice(0, MAX_TEXT_LENGTH),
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
      const { repository } = this.repository.host;
      const requester = await lastRequester(repository, merge.headCommit, path);
      this.squashedRequesters.set(revision, requester);
    }
    return this.squashedRequesters.get(revision);
  }
}
