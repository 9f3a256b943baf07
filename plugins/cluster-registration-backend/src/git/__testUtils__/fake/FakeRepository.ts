import { sortBy } from 'lodash';
import type {
  TestCheck,
  TestPullRequest,
  TestRepository,
  TestRules,
} from '../TestHost';
import {
  type FakeCommit,
  FakeGit,
  difference,
  history,
  mergeBase,
  withFiles,
} from './FakeGit';

export type FakePull = TestPullRequest & {
  base: string;
  /** The head in a fork, or the last one of a branch that is gone. */
  head: FakeCommit;
  fromFork: boolean;
  approved: boolean;
  autoMerge: boolean;
  /** How many more times the host says that it is still checking it. */
  undecidedFor: number;
  openedAt: string;
  /** The head before a push. GitLab refreshes in the background: here, once it has been shown, or at the next poll. */
  stale?: FakeCommit;
  updated?: { version: string; at: string };
  merged?: { commit: FakeCommit; squashed: boolean };
};

/** The state behind both fakes. */
export class FakeRepository extends FakeGit {
  readonly pulls: FakePull[] = [];
  /** By commit, then by name. */
  readonly checks: Record<string, Record<string, TestCheck>> = {};
  private clock = Date.now();
  needsApproval = false;
  rules: TestRules = {};

  constructor(readonly url: string) {
    super();
    this.branches.set(
      'main',
      this.addCommit(
        [],
        'Initial commit',
        withFiles(new Map(), { 'README.md': '# Fleet\n' }),
      ),
    );
  }

  open(
    pull: Pick<FakePull, 'base' | 'branch' | 'title' | 'body'> &
      Partial<FakePull>,
  ): FakePull {
    const opened: FakePull = {
      number: this.pulls.length + 1,
      state: 'open',
      openedAt: new Date().toISOString(),
      head: this.branches.get(pull.branch)!,
      ...{ labels: [], reviewers: [], undecidedFor: 1 },
      ...{ draft: false, fromFork: false, approved: false, autoMerge: false },
      ...pull,
    };
    this.pulls.push(opened);
    return opened;
  }

  /** The latest first. Nothing tells the fakes of an edit, so they notice it when asked. */
  byUpdate(): FakePull[] {
    for (const pull of this.pulls) {
      const version = [pull.state, pull.base, pull.head.id, pull.body].join();
      if (version !== pull.updated?.version) {
        this.clock += 1000;
        pull.updated = { version, at: new Date(this.clock).toISOString() };
      }
    }
    return sortBy(this.pulls, 'updated.at').reverse();
  }

  openFor(base: string, branch: string): FakePull | undefined {
    return this.pulls.find(
      pull =>
        pull.state === 'open' &&
        !pull.fromFork &&
        pull.base === base &&
        pull.branch === branch,
    );
  }

  moveBranch(branch: string, commit: FakeCommit | undefined): void {
    if (commit) {
      this.branches.set(branch, commit);
    } else {
      this.branches.delete(branch);
    }
    for (const pull of this.pulls) {
      if (pull.state === 'open' && !pull.fromFork && pull.branch === branch) {
        pull.stale = pull.head;
        pull.head = commit ?? pull.head;
        pull.state = commit ? 'open' : 'closed';
      }
    }
  }

  changesOf({ base, head }: FakePull): string[] {
    return difference(mergeBase(this.branches.get(base)!, head), head);
  }

  /** Any file that both sides changed counts. */
  conflicts(pull: FakePull): boolean {
    const base = this.branches.get(pull.base)!;
    const theirs = new Set(difference(mergeBase(base, pull.head), base));
    return this.changesOf(pull).some(path => theirs.has(path));
  }

  isBlocked(pull: FakePull): boolean {
    return this.needsApproval && !pull.approved;
  }

  isBehind({ base, head }: FakePull): boolean {
    return (
      Boolean(this.rules.upToDate) &&
      !history(head).includes(this.branches.get(base)!)
    );
  }

  /** The base branch's files with the pull request's changes. */
  mergedFiles(pull: FakePull): FakeCommit['files'] {
    const changes = this.changesOf(pull).map(path => [
      path,
      pull.head.files.get(path)?.bytes ?? null,
    ]);
    return withFiles(
      this.branches.get(pull.base)!.files,
      Object.fromEntries(changes),
    );
  }

  checksOn(commit: string): TestCheck[] {
    return Object.values(this.checks[commit] ?? {});
  }

  pullsThatMerged(id: string): FakePull[] {
    const has = (commit: FakeCommit): boolean =>
      history(commit).some(each => each.id === id);
    return this.pulls.filter(
      ({ merged }) =>
        merged && has(merged.commit) && !has(merged.commit.parents[0]),
    );
  }

  merge(pull: FakePull, squashed: boolean = false): void {
    if (pull.state !== 'open' || this.conflicts(pull)) {
      throw new Error(`Pull request ${pull.number} cannot be merged`);
    }
    const base = this.branches.get(pull.base)!;
    const files = this.mergedFiles(pull);
    const commit = squashed
      ? this.addCommit([base], pull.title, files)
      : this.addCommit([base, pull.head], `Merge ${pull.branch}`, files);
    this.moveBranch(pull.base, commit);
    pull.merged = { commit, squashed };
    pull.state = 'merged';
  }

  asPerson(): TestRepository {
    const byHand = { base: 'main', title: 'A change by hand', body: '' };
    const child = (
      branch: string,
      message: string,
      files: Parameters<typeof withFiles>[1],
    ): FakeCommit => {
      const parent = this.branches.get(branch)!;
      return this.addCommit([parent], message, withFiles(parent.files, files));
    };
    return {
      url: this.url,
      commit: async ({
        files,
        message = 'Change files',
        branch = 'main',
        newBranch = branch,
      }) => {
        const commit = child(branch, message, files);
        this.moveBranch(newBranch, commit);
        return commit.id;
      },
      forcePush: async (branch, commit) =>
        this.moveBranch(branch, this.commits.get(commit)),
      squashHistory: async onto => {
        const parents = onto ? [this.commits.get(onto)!] : [];
        const { files } = this.branches.get('main')!;
        this.moveBranch('main', this.addCommit(parents, 'Squash', files));
      },
      readFile: async (path, branch = 'main') =>
        this.resolve(branch)!.files.get(path)?.bytes.toString(),
      deleteBranch: async branch => this.moveBranch(branch, undefined),
      branches: async () => [...this.branches.keys()].sort(),
      log: async branch => {
        const messages: string[] = [];
        for (
          let commit = this.resolve(branch);
          commit;
          commit = commit.parents[0]
        ) {
          messages.push(commit.message.trim());
        }
        return messages;
      },
      // Both hosts create a label when it is first used.
      createLabel: async () => undefined,
      requireApproval: async () => {
        this.needsApproval = true;
      },
      setRules: async rules => {
        this.rules = rules;
      },
      openPullRequest: async branch => this.open({ ...byHand, branch }).number,
      openFromFork: async (branch, files, message = 'Change files') =>
        this.open({
          ...byHand,
          branch,
          fromFork: true,
          head: child('main', message, files),
        }).number,
      pullRequests: async () =>
        this.pulls.map(
          ({
            number,
            title,
            body,
            branch,
            state,
            draft,
            labels,
            reviewers,
          }) => ({
            number,
            title,
            body,
            branch,
            state,
            draft,
            labels,
            reviewers,
          }),
        ),
      approve: async number => {
        const pull = this.pulls[number - 1];
        pull.approved = true;
        if (pull.autoMerge) {
          this.merge(pull);
        }
      },
      merge: async number => this.merge(this.pulls[number - 1]),
      squash: async number => this.merge(this.pulls[number - 1], true),
      reportCheck: async (commit, check) => {
        (this.checks[commit] ??= {})[
          check.name + (check.run?.conclusion ?? '')
        ] = check;
      },
      close: async number => {
        this.pulls[number - 1].state = 'closed';
      },
    };
  }
}
