import { ServiceUnavailableError } from '@backstage/errors';
import {
  type FleetEntry,
  type Profile,
  type Proposal,
  type ResourceRef,
} from '@cluster-registration/backstage-plugin-cluster-registration-common';
import type { TargetConfig } from '../config/readTargets';
import type { GitHost, PullRequest } from '../git/GitHost';
import { requesterIn } from '../git/requesterTrailer';
import { coalesce } from '@cluster-registration/backstage-plugin-cluster-registration-node';
import { type FoundManifest, isManifestPath, manifestsIn } from './manifestsIn';
import { nameKey } from './nameKey';

type BaseBranch = {
  commit: string;
  files: Map<string, { blob: string; manifests: FoundManifest[] }>;
};

type Proposed = { ref: ResourceRef; proposal: Proposal };

/** What one target's repository holds, on its base branch and in open pull requests. */
export class RepositoryIndex {
  /** Whether it was ever read, and whether the last attempt worked. */
  state: 'unread' | 'current' | 'stale' = 'unread';

  /** Reads what changed since the last time. On failure the old content stays. */
  readonly refresh: () => Promise<void> = coalesce(async () => {
    try {
      await this.read();
    } catch (error) {
      this.state = this.state === 'unread' ? 'unread' : 'stale';
      throw error;
    }
  });

  private base: BaseBranch = { commit: '', files: new Map() };
  /** By pull request number and head commit. */
  private proposed = new Map<string, Proposed[]>();
  private entries = new Map<string, FleetEntry[]>();

  constructor(
    readonly target: TargetConfig,
    readonly host: GitHost,
    private readonly profiles: Profile[],
    private readonly onChange: () => void,
  ) {}

  /** The commit of the base branch that was last read. */
  get headCommit(): string | undefined {
    return this.base.commit || undefined;
  }

  nameKeys(): Iterable<string> {
    return this.entries.keys();
  }

  named(key: string): FleetEntry[] {
    return this.entries.get(key) ?? [];
  }

  openPullRequests(): Set<number> {
    return new Set(Array.from(this.proposed.keys(), key => parseInt(key, 10)));
  }

  hasFile(path: string): boolean {
    return this.base.files.has(path);
  }

  private async read(): Promise<void> {
    // In this order, a pull request that is merged meanwhile is seen twice rather than never.
    const pulls = await this.host.listOpenPullRequests(this.target.branch);
    const base = await this.readBase();
    const proposed = new Map<string, Proposed[]>();
    for (const pull of pulls.sort((a, b) => a.number - b.number)) {
      const key = `${pull.number}@${pull.headCommit}`;
      proposed.set(
        key,
        this.proposed.get(key) ?? (await this.readProposals(pull)),
      );
    }

    const changed =
      base !== this.base ||
      [...proposed.keys()].join() !== [...this.proposed.keys()].join();
    this.state = 'current';
    if (changed) {
      this.base = base;
      this.proposed = proposed;
      this.entries = this.groupByName();
      this.onChange();
    }
  }

  private async readBase(): Promise<BaseBranch> {
    const { branch, folder, repository } = this.target;
    const commit = await this.host.headOf(branch);
    if (!commit) {
      throw new ServiceUnavailableError(
        `${repository} has no branch '${branch}'. Create it, or correct the target '${this.target.id}'.`,
      );
    }
    if (commit === this.base.commit) {
      return this.base;
    }

    const blobs = [...(await this.host.listFiles(commit, folder))].filter(
      ([path]) =>
        isManifestPath(path, this.target) ||
        /(?:^|\/)Kustomization$/.test(path),
    );
    const known = this.base.files;
    const outdated = blobs.filter(
      ([path, blob]) => known.get(path)?.blob !== blob,
    );
    const read = await this.host.readFiles(
      commit,
      outdated.map(([path]) => path),
    );
    const files: BaseBranch['files'] = new Map();
    for (const [path, blob] of blobs) {
      const bytes = read.get(path)?.bytes;
      const manifests = bytes
        ? manifestsIn(path, bytes, this.target, this.profiles)
        : (known.get(path)?.manifests ?? []);
      files.set(path, { blob, manifests });
    }
    return { commit, files };
  }

  private async readProposals(pull: PullRequest): Promise<Proposed[]> {
    const { number, url, branch, headCommit } = pull;
    const paths = (await this.host.changedPaths(pull)).filter(path =>
      isManifestPath(path, this.target),
    );
    const files = await this.host.readFiles(headCommit, paths);
    const proposed: Proposed[] = [];
    for (const [path, { bytes }] of files) {
      const found = manifestsIn(path, bytes, this.target, this.profiles);
      // The portal writes one resource to a file, and never in a fork.
      const requester =
        found.length === 1 && !pull.fromFork
          ? requesterIn(await this.host.lastCommitMessage(headCommit, path))
          : undefined;
      for (const { ref, manifest } of found) {
        proposed.push({
          ref,
          proposal: { number, url, branch, path, manifest, requester },
        });
      }
    }
    return proposed;
  }

  private groupByName(): Map<string, FleetEntry[]> {
    const entries = new Map<string, FleetEntry[]>();
    const entryFor = (ref: ResourceRef): FleetEntry => {
      const named = entries.get(nameKey(ref)) ?? [];
      let entry = named.find(each => each.ref.namespace === ref.namespace);
      if (!entry) {
        entry = { ref, proposals: [] };
        entries.set(nameKey(ref), [...named, entry]);
      }
      return entry;
    };
    for (const [path, { manifests }] of this.base.files) {
      for (const { ref, manifest } of manifests) {
        entryFor(ref).merged ??= {
          path,
          manifest,
          ...this.host.fileUrls(this.target.branch, path),
        };
      }
    }
    for (const { ref, proposal } of [...this.proposed.values()].flat()) {
      entryFor(ref).proposals.push(proposal);
    }
    return entries;
  }
}
