import { NotAllowedError } from '@backstage/errors';
import type { JsonObject } from '@backstage/types';
import {
  type ImportItem,
  type ImportPlan,
  type ImportRequest,
  type ImportResponse,
  PREVIEW_OUTDATED,
  findingsOfImport,
  formatFinding,
  hasErrors,
  registrationProfile,
} from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';
import { pick, uniq } from 'lodash';
import { createHash } from 'node:crypto';
import pLimit from 'p-limit';
import type { Caller } from '../../../auth/Caller';
import { digestOf } from '../../../digestOf';
import type { Flow, FlowOutcome, Planned } from '../../../flows/Flow';
import { matchesPreview, previewDigestOf } from '../../../flows/previewDigest';
import {
  type MergeBlockers,
  readMergeBlockers,
} from '../../../flows/readMergeBlockers';
import { refusal } from '../../../flows/refusal';
import { keepOpen } from '../../../pullRequests/keepOpen';
import { withoutPrefix } from '../../../git/branchNames';
import type { Target } from '../../../registry/Target';
import type { Services } from '../../../status/Services';
import { adoptEdits, protectEdits } from './importEdits';
import { importText } from './importText';
import { type PlannedImport, planImport } from './planImport';
import { BRANCH_PREFIX, type ReadInventory } from './RawInventory';

const PARALLEL_PLANS = 8;

function branchNameOf(step: string, planned: PlannedImport[]): string {
  const names = planned.map(({ item }) => item.name).sort();
  const digest = createHash('sha256').update(names.join()).digest('hex');
  return `${BRANCH_PREFIX}${step}/${names.length === 1 ? names[0] : `${names.length}_${digest.slice(0, 10)}`}`;
}

/** Whether an import of another selection got to one of these raw files first. */
function isImportOvertaken(
  due: PlannedImport[],
  number: number,
  { config, repository }: Target,
): boolean {
  return repository.pulls
    .own()
    .some(
      ({ pull, own }) =>
        pull.number < number &&
        withoutPrefix(config, pull.branch).startsWith(BRANCH_PREFIX) &&
        due.some(({ source }) => source && own.paths.includes(source.path)),
    );
}

/** One for each cluster whose step is due. */
function digestsOf(items: ImportItem[]): string[] {
  return items.flatMap(({ name, handOver, file }) =>
    handOver?.turn === 'portal' ? digestOf([name, handOver.step, file]) : [],
  );
}

function urlsIn(items: ImportItem[]): string[] {
  return uniq(items.flatMap(({ handOver }) => handOver?.pullRequestUrl ?? []));
}

function withBlockers(item: ImportItem, blockers: MergeBlockers): ImportItem {
  const { handOver } = item;
  const text = blockers
    .get(handOver?.pullRequestUrl)
    ?.map(formatFinding)
    .join(' ');
  return handOver && text ? { ...item, handOver: { ...handOver, text } } : item;
}

/** Hands raw ClusterbookClusters over to registrations. Takes every step that is the portal's to take, unless any cluster is refused. */
export class ImportFlow implements Flow<
  ImportRequest,
  ImportItem[],
  ImportResponse
> {
  readonly id = 'import';

  constructor(
    private readonly services: Services<
      'registry' | 'fleet' | 'claims' | 'entities'
    >,
    private readonly readInventory: ReadInventory,
  ) {}

  describe(request: ImportRequest): JsonObject {
    return pick(request, 'names', 'owner', 'namespace', 'target', 'accept');
  }

  async preview(request: ImportRequest, caller: Caller): Promise<ImportPlan> {
    const target = this.services.registry.target(request.target);
    const planned = await this.planEach(request, target, caller);
    const items = planned.map(({ item }) => item);
    const blockers = await readMergeBlockers(
      urlsIn(items).map(url => ({ target, url })),
    );
    return {
      items: items.map(item => withBlockers(item, blockers)),
      previewDigest: previewDigestOf(digestsOf(items)),
    };
  }

  async plan(
    request: ImportRequest,
    caller: Caller,
  ): Promise<Planned<ImportItem[]>> {
    const target = this.services.registry.target(request.target);
    const planned = await this.planEach(request, target, caller);
    const items = planned.map(({ item }) => item);
    const findings = findingsOfImport(items);
    if (hasErrors(findings)) {
      return { plan: items, findings, proposals: [] };
    }
    if (!matchesPreview(digestsOf(items), request.previewDigest)) {
      throw refusal([PREVIEW_OUTDATED]);
    }
    const awaited = urlsIn(items).map(url => ({ target, url }));
    const proposals = awaited.flatMap(each => keepOpen(each, caller));
    for (const step of ['protect', 'adopt'] as const) {
      const due = planned.filter(
        ({ item: { handOver } }) =>
          handOver?.step === step && handOver.turn === 'portal',
      );
      if (due.length > 0) {
        const edit = step === 'protect' ? protectEdits : adoptEdits;
        const files = await edit(due, target.repository);
        proposals.push({
          target,
          caller,
          refs: due.flatMap(({ item }) => item.ref ?? []),
          branchName: branchNameOf(step, due),
          content: { ...importText(step, due, caller.name), files },
          isOvertaken: number => isImportOvertaken(due, number, target),
        });
      }
    }
    return { plan: items, findings: [], awaited, proposals };
  }

  respond(
    planned: ImportItem[],
    { result, pullRequestOf, warnings, blockers }: FlowOutcome,
  ): ImportResponse {
    const items = planned.map((item): ImportItem =>
      item.handOver?.turn === 'portal'
        ? {
            ...item,
            handOver: {
              step: item.handOver.step,
              turn: 'reviewer',
              text: 'Merge its pull request, and come back for the next step.',
              pullRequestUrl: item.ref && pullRequestOf(item.ref)?.url,
            },
          }
        : withBlockers(item, blockers),
    );
    return {
      result: result === 'created' ? result : 'unchanged',
      pullRequests: urlsIn(items).map(url => ({
        url,
        // Until the second pull request there is no entity.
        entityRefs: items.flatMap(({ handOver, entityRef = [] }) =>
          handOver?.pullRequestUrl === url && handOver.step === 'adopt'
            ? entityRef
            : [],
        ),
      })),
      findings: warnings,
      items,
    };
  }

  private async planEach(
    request: ImportRequest,
    target: Target,
    caller: Caller,
  ): Promise<PlannedImport[]> {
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
    const inventory = await this.readInventory(target);
    const limit = pLimit(PARALLEL_PLANS);
    return Promise.all(
      uniq(request.names).map(name =>
        limit(planImport, name, request, caller, inventory, this.services),
      ),
    ).finally(limit.clearQueue);
  }
}
