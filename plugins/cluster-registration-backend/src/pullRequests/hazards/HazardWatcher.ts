import type { LoggerService } from '@backstage/backend-plugin-api';
import { formatResourceRef } from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';
import { coalesce } from '@cluster-registration/backstage-plugin-cluster-registration-node/internal';
import { throttle } from 'lodash';
import { inTurns } from '../../inTurns';
import {
  type Hazards,
  type OwnPull,
  STRANDED,
} from '../../indexes/repository/OpenPullRequests';
import type { OwnBranch } from '../../indexes/repository/readOwnBranch';
import type { RepositoryIndex } from '../../indexes/repository/RepositoryIndex';
import type { Services } from '../../status/Services';
import { code, prose } from '../markdown';
import { bringsBackFiles } from './bringsBackFiles';
import { hazardOf } from './hazardOf';
import { TrialMerge } from './TrialMerge';
import { withNotice } from './withNotice';

const PAUSE_MS = 1_000;
const RETRY_MS = 30_000;
const MAX_REASONS = 20;

/** What is known of a pull request for as long as its commit stays. */
type Examined = {
  trial: TrialMerge;
  isStrandingSettled?: boolean;
  retryAt?: number;
};

/**
 * Tells the card and the pull request when one of the portal's own has become unsafe to merge.
 * One that would bring dropped commits back is closed, unless it holds a person's work.
 */
export class HazardWatcher {
  private readonly examined = new WeakMap<OwnBranch, Examined>();
  /** The notice that each description has, by URL. */
  private readonly notices = new Map<string, string>();
  private readonly startedAt = Date.now();
  private isStopped = false;

  constructor(
    private readonly services: Services<'registry' | 'fleet'>,
    private readonly logger: LoggerService,
  ) {}

  /** Returns a function that stops it. */
  start(): () => void {
    const review = coalesce(() => this.review());
    const soon = throttle(() => void review(), PAUSE_MS, { leading: false });
    const unsubscribe = this.services.fleet.subscribe(soon);
    const timer = setInterval(soon, RETRY_MS);
    return () => {
      this.isStopped = true;
      unsubscribe();
      clearInterval(timer);
      soon.cancel();
    };
  }

  private async review(): Promise<void> {
    const open = new Set<string>();
    for (const { repository } of this.services.registry.targets) {
      repository.pulls.all().forEach(({ url }) => open.add(url));
      for (const indexed of repository.pulls.own()) {
        const known = this.examined.get(indexed.own) ?? {
          trial: new TrialMerge(indexed, repository),
        };
        this.examined.set(indexed.own, known);
        if (
          this.isStopped ||
          repository.state !== 'current' ||
          (known.retryAt ?? 0) > Date.now()
        ) {
          continue;
        }
        await this.examine(indexed, known, repository).catch(error => {
          known.retryAt = Date.now() + RETRY_MS;
          this.logger.warn(
            `Cannot check the merge of ${indexed.pull.url}: ${error.message}`,
          );
        });
      }
    }
    for (const url of this.notices.keys()) {
      if (!open.has(url)) {
        this.notices.delete(url);
      }
    }
  }

  private async examine(
    indexed: OwnPull,
    known: Examined,
    repository: RepositoryIndex,
  ): Promise<void> {
    const { pull, own, proposed } = indexed;
    const note = (hazards: Hazards): void => {
      // A stranded one's are known without us, but its resources have yet to show them.
      if (repository.pulls.setHazards(own, hazards)) {
        this.services.fleet.touch(proposed.map(({ ref }) => ref));
      }
    };
    if (own.stranded) {
      note({});
      await this.tell(indexed, [STRANDED], repository);
      if (
        !known.isStrandingSettled &&
        !own.edited &&
        (await bringsBackFiles(indexed, repository))
      ) {
        // A person may have pushed, or rebased it, since it was read.
        if (
          (await repository.host.repository.headOf(pull.branch)) ===
          pull.headCommit
        ) {
          await repository.host.pullRequests.close(pull.number);
          await repository.refresh();
        }
      }
      known.isStrandingSettled = true;
      return;
    }
    const files = await known.trial.files();
    const hazards: Hazards = {};
    const reasons: string[] = [];
    await inTurns(proposed, each => {
      const trial = files.get(each.proposal.path);
      // The host reports a conflict.
      const hazard =
        trial !== 'conflict' && hazardOf(each, trial, this.services);
      if (hazard) {
        hazards[formatResourceRef(each.ref)] = hazard;
        reasons.push(`${code(each.ref.name)}: ${prose(hazard)}`);
      }
    });
    note(hazards);
    await this.tell(indexed, reasons.slice(0, MAX_REASONS), repository);
  }

  private async tell(
    { pull }: OwnPull,
    reasons: string[],
    { host: { pullRequests } }: RepositoryIndex,
  ): Promise<void> {
    // An update rewrites the description, so the commit counts too.
    const notice = reasons.length ? [pull.headCommit, ...reasons].join() : '';
    // One from before our start may have a notice that no longer holds.
    const isNew = Date.parse(pull.openedAt) >= this.startedAt - 1_000;
    if (notice === (this.notices.get(pull.url) ?? (isNew ? '' : undefined))) {
      return;
    }
    const body = await pullRequests.bodyOf(pull.number);
    if (withNotice(body, reasons) !== body) {
      await pullRequests.updateBody(pull.number, withNotice(body, reasons));
    }
    this.notices.set(pull.url, notice);
  }
}
