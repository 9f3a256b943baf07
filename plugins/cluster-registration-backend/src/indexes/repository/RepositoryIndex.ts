import { ServiceUnavailableError } from '@backstage/errors';
import {
  type FleetEntry,
  type Profile,
  findKustomization,
} from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';
import type {
  GitHost,
  PullRequest,
} from '@cluster-registration/backstage-plugin-cluster-registration-node/alpha';
import { coalesce } from '@cluster-registration/backstage-plugin-cluster-registration-node/internal';
import { isEqual } from 'lodash';
import type { TargetConfig } from '../../config/readTargets';
import { nothingOn } from '../../git/http/HostError';
import { distinct } from '../../git/pullRequests';
import { setOrDelete } from '../../setOrDelete';
import { BaseBranch } from './BaseBranch';
import type { ToolFiles } from './files/readToolFiles';
import { HostLiveness } from './HostLiveness';
import { MergedFiles } from './MergedFiles';
import { OpenPullList } from './OpenPullList';
import { OpenPullRequests } from './OpenPullRequests';
import { isNamedLikeFolder } from './paths';
import { PullRequestReader } from './PullRequestReader';
import type { ProposalSource } from './readProposals';

/** Whoever asks again and again sets `refresh` to false, and then costs the Git host no call. */
export type Freshness = { refresh?: boolean };

/** What one target's repository holds, on its base branch and in open pull requests. */
export class RepositoryIndex implements ProposalSource {
  /** Whether it was ever read, and whether the last attempt worked. */
  state: 'unread' | 'current' | 'stale' = 'unread';
  /** When its last successful read began, in milliseconds since 1970. */
  currentAt?: number;

  /** Reads what changed since the last time. On failure the old content stays. */
  readonly refresh: () => Promise<void> = coalesce(async () => {
    try {
      await this.read();
    } catch (error) {
      this.markStale();
      throw error;
    }
  });

  /** Apart from `refresh`, which requests wait for. Throws the first failure, once the rest is in. */
  readonly refreshHealth: () => Promise<void> = coalesce(async () => {
    const failures: Error[] = [];
    const touched = await this.pulls.readHealth(
      error => void failures.push(error),
    );
    if (touched.length) {
      this.report(touched);
    }
    if (failures.length) {
      throw failures[0];
    }
  });

  /** Shared with the readers, and changed only between two reads. */
  readonly profiles: Profile[];
  readonly base: BaseBranch;
  readonly merged: MergedFiles;
  readonly pulls: OpenPullRequests;
  /** For whoever needs no more of the open pull requests than the host's list says. */
  readonly pullList: OpenPullList;
  /** The paths of the links and submodules that stand where a folder could, as one text. */
  hiddenFolders = '';

  /** The profiles whose kind has yet to be looked for, by id. */
  private readonly newKinds = new Map<string, Profile>();
  private readonly reader: PullRequestReader;
  private readonly entries = new Map<string, FleetEntry[]>();
  /** The name keys that a read touched before it failed. */
  private readonly unreported: string[][] = [];
  private readonly liveness = new HostLiveness(() => this.markStale());

  constructor(
    readonly target: TargetConfig,
    readonly host: GitHost,
    profiles: readonly Profile[],
    /** Gets the name keys whose entries may have changed. */
    private readonly onChange: (keys: string[]) => void,
  ) {
    this.profiles = [...profiles];
    this.base = new BaseBranch(this);
    this.merged = new MergedFiles(this, this.base);
    this.reader = new PullRequestReader(this);
    this.pulls = new OpenPullRequests(host.pullRequests);
    this.pullList = new OpenPullList(host.pullRequests, target.branch);
  }

  /** Reads Git, unless `refresh` is false and the last read worked. */
  async catchUp({ refresh = true }: Freshness): Promise<void> {
    if (refresh || this.state !== 'current') {
      await this.refresh();
    }
  }

  /** Has the next refresh look for this profile's kind too. */
  serve(profile: Profile): void {
    const known =
      this.newKinds.get(profile.id) ??
      this.profiles.find(({ id }) => id === profile.id);
    if (!isEqual(known?.type, profile.type)) {
      this.newKinds.set(profile.id, profile);
    }
  }

  /** For whoever shows a status, as the next poll may be minutes away. It does not wait. */
  checkHost(): void {
    if (this.state !== 'unread') {
      this.liveness.check(
        () => this.host.repository.headOf(this.target.branch),
        this.refresh,
      );
    }
  }

  stateOf(profile: string): RepositoryIndex['state'] {
    return this.newKinds.has(profile) ? 'unread' : this.state;
  }

  /** The commit of the base branch that was last read. */
  get headCommit(): string | undefined {
    return this.base.commit;
  }

  /** At `headCommit`. */
  get tools(): ToolFiles {
    return this.base.tools;
  }

  named(key: string): FleetEntry[] {
    return this.entries.get(key) ?? [];
  }

  /** The kustomization that has to list a new file. One above the target's folder counts if it lists others there. */
  listerOf(path: string): { path: string; entry: string } | undefined {
    const { base, tools } = this;
    return findKustomization(
      path,
      each =>
        base.has(each) ||
        Boolean(
          tools.kustomizations
            .get(each)
            ?.entries.some(entry => base.has(entry)),
        ),
    );
  }

  /**
   * Spares the next refresh from waiting to read back what we just wrote. For a
   * moment the proposal comes from us and not from the host, so decide no merge on it.
   */
  noteOpened(
    pull: PullRequest,
    { path, content }: { path: string; content: string },
    requester: string,
  ): void {
    this.reader.assume(pull, { path, bytes: Buffer.from(content) }, requester);
  }

  /** Whether the base branch has lost the commit that was last read. */
  private async wasRewritten(head: string): Promise<boolean> {
    const { commit } = this.base;
    if (!commit || commit === head) {
      return false;
    }
    const lost = await this.host.repository
      .commitsBeyond(head, commit)
      .catch(nothingOn(404));
    return lost?.length !== 0;
  }

  /** Makes the readers start over if there are new kinds, and returns those. */
  private takeUpNewKinds(): Profile[] {
    const added = [...this.newKinds.values()];
    for (const profile of added) {
      const at = this.profiles.findIndex(({ id }) => id === profile.id);
      this.profiles[at < 0 ? this.profiles.length : at] = profile;
      this.base.parseAgain = true;
      this.reader.readAgain();
    }
    return added;
  }

  private async read(): Promise<void> {
    const startedAt = Date.now();
    const added = this.takeUpNewKinds();
    const [pulls, earlyHead] = await Promise.all([
      this.pullList.read(),
      this.readHead(),
    ]);
    if (!this.base.commit) {
      // Pull requests are read with its tools.
      const first = await this.base.read(earlyHead);
      this.unreported.push(first ? this.base.apply(first) : []);
    }
    let indexed = await this.reader.read(pulls);
    // One that left the list may have been merged after the head was read.
    // Asking again shows it twice rather than never.
    const head =
      this.pulls.differences(indexed).length || this.state === 'unread'
        ? await this.readHead()
        : earlyHead;
    const update = await this.base.read(head);
    if (pulls.length > 0 && (await this.wasRewritten(head))) {
      this.reader.readAgain();
      this.pullList.expire();
      // One that has just left the list may not be in `head` yet.
      const relisted = distinct([...pulls, ...(await this.pullList.read())]);
      indexed = await this.reader.read(relisted);
    }
    const changed = this.pulls.differences(indexed);

    // They were read with the tools as those stood before.
    if (update?.toolsMatter) {
      this.reader.readAgain();
    }

    const recovered = this.state !== 'current';
    this.state = 'current';
    this.currentAt = startedAt;
    added
      .filter(profile => this.newKinds.get(profile.id) === profile)
      .forEach(({ id }) => this.newKinds.delete(id));
    if (update || changed.length || recovered) {
      this.report([
        ...this.unreported.splice(0).flat(),
        ...(update ? this.base.apply(update) : []),
        ...this.pulls.apply(indexed),
      ]);
    }
  }

  private markStale(): void {
    this.state = this.state === 'unread' ? 'unread' : 'stale';
  }

  private report(touched: string[]): void {
    const keys = [...new Set(touched)];
    keys.forEach(key => this.regroup(key));
    this.hiddenFolders = [...this.base.unreadable.keys()]
      .filter(isNamedLikeFolder)
      .join();
    this.onChange(keys);
  }

  private async readHead(): Promise<string> {
    const { branch, id, repository } = this.target;
    const commit = await this.liveness.watch(
      this.host.repository.headOf(branch),
    );
    if (!commit) {
      throw new ServiceUnavailableError(
        `${repository} has no branch '${branch}'. Create it, or correct the target '${id}'.`,
      );
    }
    return commit;
  }

  /** Makes new entries, so that those handed out earlier stay as they were. */
  private regroup(key: string): void {
    const byNamespace = new Map(
      this.merged.named(key).map(entry => [entry.ref.namespace, entry]),
    );
    for (const { ref, proposal, presumed } of this.pulls.named(key)) {
      const entry = byNamespace.get(ref.namespace) ?? { ref, proposals: [] };
      if (!presumed || entry.merged?.path === proposal.path) {
        entry.proposals.push(proposal);
        byNamespace.set(ref.namespace, entry);
      }
    }
    setOrDelete(this.entries, key, [...byNamespace.values()]);
  }
}
