import {
  type ChangeResponse,
  type Finding,
  type PlannedChange,
  formatResourceRef,
  hasErrors,
} from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';
import { groupBy, uniq, uniqBy } from 'lodash';
import type { Caller } from '../../auth/Caller';
import { closeTwinEdits } from '../../pullRequests/closeTwinEdits';
import { hostWarning } from '../../pullRequests/Outcome';
import { proposeEdits } from '../../pullRequests/proposeEdits';
import type { Services } from '../../status/Services';
import { ClaimCheck } from '../checks/ClaimCheck';
import { refusal } from '../refusal';
import { untilSettled } from '../untilSettled';
import { intentOf, stemOf } from './branchNames';
import { changeText } from './changeText';
import type { Change } from './parseChangeRequest';
import { planChanges } from './planChanges';

/** Opens a pull request for each target. One that an earlier run opened is found, and left as it is. */
export function submitChange(
  change: Change,
  caller: Caller,
  services: Services,
): Promise<ChangeResponse> {
  // These outlast an attempt that another target's repository cut short.
  const urls = new Map<string, string | undefined>();
  const warnings: Finding[] = [];
  let result: ChangeResponse['result'] = 'unchanged';

  const attempt = async (
    claims: ClaimCheck,
  ): Promise<ChangeResponse | undefined> => {
    const { items, findings, batches } = await planChanges(
      change,
      caller,
      services,
      claims,
    );
    if (hasErrors(findings)) {
      throw refusal(findings);
    }
    for (const { ref, pullRequest } of uniqBy(items, 'pullRequest.url')) {
      if (pullRequest) {
        await closeTwinEdits(
          services.registry.target(ref.target),
          pullRequest.url,
          caller.name,
        );
      }
    }
    for (const { target, refs, files, passed } of batches) {
      const nouns = uniq(
        refs.map(ref => services.registry.profile(ref.profile).noun),
      );
      const outcome = await proposeEdits({
        target,
        caller,
        stem: stemOf(intentOf(change.patch), refs),
        files: files.map(({ path, content, replaces }) => ({
          path,
          content,
          replaces,
        })),
        ...changeText({
          items: items.filter(({ ref }) => ref.target === target.config.id),
          noun: nouns.length === 1 ? nouns[0] : 'resource',
          requester: caller.name,
          passed,
        }),
      });
      if (!outcome) {
        return undefined;
      }
      result = outcome.result === 'created' ? 'created' : result;
      warnings.push(...outcome.problems.map(hostWarning));
      refs.forEach(ref => urls.set(formatResourceRef(ref), outcome.url));
    }

    const urlOf = ({ ref, pullRequest }: PlannedChange): string | undefined =>
      urls.get(formatResourceRef(ref)) ?? pullRequest?.url;
    const pullRequests = Object.entries(
      groupBy(items.filter(urlOf), urlOf),
    ).map(([url, proposed]) => ({
      url,
      entityRefs: proposed.map(({ ref }) => services.entities.refOf(ref)),
    }));
    return {
      result,
      pullRequests,
      items,
      findings: [...findings, ...warnings],
    };
  };
  return untilSettled(() =>
    ClaimCheck.holding(services.claims, caller, attempt),
  );
}
