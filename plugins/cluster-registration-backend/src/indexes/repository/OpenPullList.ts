import type {
  GitPullRequests,
  PullRequest,
} from '@cluster-registration/backstage-plugin-cluster-registration-node/alpha';
import { coalesce } from '@cluster-registration/backstage-plugin-cluster-registration-node/internal';
import { LATEST_PULLS, distinct } from '../../git/pullRequests';

/** Lists a branch's open pull requests. Where there are many, it asks only for those that were last updated. */
export class OpenPullList {
  private pulls: PullRequest[] = [];
  /** The host's time of the latest update that `pulls` has. */
  private seenUpTo = -Infinity;
  private wantsAll = false;
  private readonly update: () => Promise<void> = coalesce(() => this.ask());

  constructor(
    private readonly pullRequests: GitPullRequests,
    private readonly base: string,
  ) {}

  /** The lowest number first. */
  async read(): Promise<PullRequest[]> {
    await this.update();
    return this.pulls;
  }

  /** Makes the next read a whole one. Deleting a pull request is no update, nor is a move of the base branch. */
  expire(): void {
    this.wantsAll = true;
  }

  private async ask(): Promise<void> {
    const { pullRequests, base, wantsAll } = this;
    this.wantsAll = false;
    const latest =
      this.pulls.length > LATEST_PULLS
        ? await pullRequests.listLatest('updated', LATEST_PULLS)
        : [];
    const times = latest.map(({ updatedAt }) => Date.parse(updatedAt));
    // An equal time proves nothing, as the hosts count in seconds.
    const hasEveryUpdate = Math.min(...times) < this.seenUpTo;
    if (hasEveryUpdate && !wantsAll) {
      const updated = latest.map(each => ({
        ...each.pull,
        open: each.pull.open && each.base === base,
      }));
      this.pulls = distinct([...this.pulls, ...updated]).filter(
        ({ open }) => open,
      );
    } else {
      this.pulls = await pullRequests.listOpen(base);
    }
    this.seenUpTo = Math.max(...times);
  }
}
