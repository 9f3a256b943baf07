import type { GiteaClient, PullRequest } from '../gitea/GiteaClient';
import { count, type Ledger } from './Ledger';
import { type Rewrite, rewriteMain } from './rewriteMain';
import { Slots } from './Slots';

/** The person at Gitea, who does one thing at a time and meets no fault. */
export class Reviewer {
  private readonly hands = new Slots(1);

  constructor(
    private readonly git: GiteaClient,
    private readonly repo: string,
    private readonly ledger: Ledger,
  ) {}

  /** Gitea can lose a merge that it is killed in, which says nothing about the portal. */
  whileIdle(work: () => Promise<void>): Promise<void> {
    return this.hands.use(work);
  }

  merge(number: number): Promise<void> {
    return this.review('merge', number, async () => {
      await this.git.mergePullRequest(this.repo, number);
      this.ledger.verdicts.set(number, 'merged');
    });
  }

  close(number: number): Promise<void> {
    return this.review('close', number, async () => {
      await this.git.closePullRequest(this.repo, number);
      this.ledger.verdicts.set(number, 'closed');
    });
  }

  /** Adds a line to a file on the portal's branch. */
  remark(pull: number, path: string, remark: string): Promise<void> {
    return this.review('commit by a person', pull, async ({ head }) => {
      const before = await this.git.readFile(this.repo, path, head.ref);
      const sha = await this.git.commitFiles(this.repo, {
        branch: head.ref,
        files: { [path]: `${before ?? ''}${remark}\n` },
      });
      this.ledger.commits.push({ pull, sha, remark });
    });
  }

  addToMain(path: string, content: string): Promise<void> {
    return this.hands.use(async () => {
      await this.git.commitFiles(this.repo, { files: { [path]: content } });
      count(this.ledger.operations, 'commit by a person');
    });
  }

  rewrite(rewrite: Rewrite): Promise<void> {
    return this.hands.use(async () => {
      await rewriteMain(this.git, this.repo, rewrite);
      count(this.ledger.operations, rewrite);
    });
  }

  /** Makes a branch with the name of one of the portal's folders of branches, which has to be empty for that. */
  occupy(name: string): Promise<void> {
    return this.hands.use(async () => {
      const branches = `/repos/${this.repo}/branches`;
      for (const branch of await this.git.listBranches(this.repo)) {
        if (branch.startsWith(`${name}/`)) {
          await this.git.request('DELETE', `${branches}/${branch}`);
        }
      }
      await this.git.request('POST', branches, { new_branch_name: name });
      count(this.ledger.operations, 'branch in the way');
    });
  }

  private review(
    operation: string,
    number: number,
    work: (pull: PullRequest) => Promise<void>,
  ): Promise<void> {
    return this.hands.use(async () => {
      const pull = await this.git.request<PullRequest>(
        'GET',
        `/repos/${this.repo}/pulls/${number}`,
      );
      if (pull.state !== 'open') {
        throw new Error(
          `The portal answered with #${number}, which is closed.`,
        );
      }
      await work(pull);
      count(this.ledger.operations, operation);
    });
  }
}
