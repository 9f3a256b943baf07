import { NotAllowedError, ServiceUnavailableError } from '@backstage/errors';
import {
  type ImportPlan,
  type ImportRequest,
  type ImportResponse,
  PREVIEW_OUTDATED,
  type UnmanagedCluster,
  type UnmanagedResponse,
  findingsOfImport,
  formatFinding,
  hasErrors,
  registrationProfile,
} from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';
import { difference, memoize } from 'lodash';
import { createHash } from 'node:crypto';
import pLimit from 'p-limit';
import type { Caller } from '../../../auth/Caller';
import { readObstacles } from '../../../flows/edits/readObstacles';
import { refusal } from '../../../flows/refusal';
import { untilSettled } from '../../../flows/untilSettled';
import { closeTwinEdits } from '../../../pullRequests/closeTwinEdits';
import { hostWarning } from '../../../pullRequests/Outcome';
import { proposeEdits } from '../../../pullRequests/proposeEdits';
import type { Target } from '../../../registry/Target';
import type { Services } from '../../../status/Services';
import { adoptEdits, protectEdits } from './importEdits';
import { importText } from './importText';
import { listUnmanaged } from './listUnmanaged';
import { type PlannedImport, planImport } from './planImport';
import { RawFiles } from './RawFiles';
import { stepDigests } from './stepDigests';
import { BRANCH_PREFIX, Survey } from './Survey';

const PARALLEL_PLANS = 8;

function stemOf(step: string, planned: PlannedImport[]): string {
  const names = planned.map(({ item }) => item.name).sort();
  const digest = createHash('sha256').update(names.join()).digest('hex');
  return `${BRANCH_PREFIX}${step}/${names.length === 1 ? names[0] : `${names.length}_${digest.slice(0, 10)}`}`;
}

/** Finds raw ClusterbookClusters, and hands them over to registrations a step at a time. */
export class ImportService {
  private readonly rawFilesOf = memoize(
    (target: Target) => new RawFiles(target),
  );

  constructor(
    private readonly services: Services<
      'registry' | 'fleet' | 'claims' | 'entities'
    >,
  ) {}

  async list(caller: Caller): Promise<UnmanagedResponse> {
    const served = this.services.registry.profiles.some(
      ({ id }) => id === registrationProfile.id,
    );
    const targets = this.services.registry.targets
      .filter(({ config }) => served && caller.maySee(config, 'unmanaged'))
      .map(async target => {
        const { id, title, grants } = caller.viewForImport(target.config);
        const owners = grants.map(({ owner, namespaces }) => ({
          owner,
          namespaces,
        }));
        const found = await this.unmanagedIn(target).then(
          clusters => ({ clusters }),
          (error: Error) => ({ clusters: [], problem: error.message }),
        );
        return { id, title, owners, ...found };
      });
    return { targets: await Promise.all(targets) };
  }

  async plan(request: ImportRequest, caller: Caller): Promise<ImportPlan> {
    const planned = await this.planAll(request, caller);
    return {
      items: planned.map(({ item }) => item),
      previewDigest: stepDigests(planned).join('.') || 'none',
    };
  }

  /** Takes every step that is the portal's to take, unless any cluster is refused. */
  async submit(
    request: ImportRequest,
    caller: Caller,
  ): Promise<ImportResponse> {
    const target = this.services.registry.target(request.target);
    const response: ImportResponse = {
      result: 'unchanged',
      pullRequests: [],
      findings: [],
      items: [],
    };
    await untilSettled(async () => {
      const planned = await this.planAll(request, caller);
      response.items = planned.map(({ item }) => item);
      const findings = findingsOfImport(response.items);
      if (hasErrors(findings)) {
        throw refusal(findings);
      }
      const shown = request.previewDigest?.split('.');
      if (shown && difference(stepDigests(planned), shown).length > 0) {
        throw refusal([PREVIEW_OUTDATED]);
      }
      for (const step of ['protect', 'adopt'] as const) {
        const due = planned.filter(
          ({ item: { handOver } }) =>
            handOver?.step === step && handOver.turn === 'portal',
        );
        if (due.length === 0) {
          continue;
        }
        const outcome = await proposeEdits({
          target,
          caller,
          stem: stemOf(step, due),
          files:
            step === 'protect'
              ? protectEdits(due, target.repository)
              : await adoptEdits(due, target.repository),
          ...importText(step, due, caller.name),
        });
        if (!outcome) {
          return false;
        }
        response.result =
          outcome.result === 'created' ? 'created' : response.result;
        response.findings.push(...outcome.problems.map(hostWarning));
        for (const { item } of due) {
          const text =
            'Merge its pull request, and come back for the next step.';
          item.handOver = {
            step,
            turn: 'reviewer',
            text,
            pullRequestUrl: outcome.url,
          };
        }
      }
      return true;
    });

    const { items } = response;
    const urls = new Set(
      items.flatMap(({ handOver }) => handOver?.pullRequestUrl ?? []),
    );
    for (const url of urls) {
      await closeTwinEdits(target, url, caller.name);
    }
    const pullRequests = Array.from(urls, url => ({
      url,
      // Until the second pull request there is no entity.
      entityRefs: items.flatMap(({ handOver, entityRef = [] }) =>
        handOver?.pullRequestUrl === url && handOver.step === 'adopt'
          ? entityRef
          : [],
      ),
    }));
    return { ...response, pullRequests };
  }

  private async unmanagedIn(target: Target): Promise<UnmanagedCluster[]> {
    // Or every registered cluster would look unmanaged.
    if (!this.services.registry.completeFor(registrationProfile.id)) {
      throw new ServiceUnavailableError('The fleet has not been read yet.');
    }
    return listUnmanaged(
      await Survey.take(this.services.fleet, target, this.rawFilesOf(target)),
    );
  }

  private async planAll(
    request: ImportRequest,
    caller: Caller,
  ): Promise<PlannedImport[]> {
    const target = this.services.registry.target(request.target);
    if (
      !caller.maySee(target.config, 'unmanaged') ||
      caller.viewForImport(target.config).grants.length === 0
    ) {
      throw new NotAllowedError(
        'Only a privileged team may import, as a raw resource does not say whose it is. Ask the platform team to import it for you.',
      );
    }
    await Promise.all([
      target.repository.refresh(),
      this.services.entities.lookUp(
        request.names.map(name => ({ profile: registrationProfile.id, name })),
      ),
    ]);
    const survey = await Survey.take(
      this.services.fleet,
      target,
      this.rawFilesOf(target),
    );
    const limit = pLimit(PARALLEL_PLANS);
    const planned = await Promise.all(
      [...new Set(request.names)].map(name =>
        limit(planImport, name, request, caller, survey, this.services),
      ),
    ).finally(limit.clearQueue);
    const obstaclesOf = memoize((url: string) => readObstacles(target, url));
    for (const {
      item: { handOver },
    } of planned) {
      if (handOver?.pullRequestUrl) {
        const obstacles = await obstaclesOf(handOver.pullRequestUrl);
        handOver.text = obstacles.map(formatFinding).join(' ') || handOver.text;
      }
    }
    return planned;
  }
}
