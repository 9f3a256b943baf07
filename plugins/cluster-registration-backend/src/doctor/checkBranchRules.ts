import {
  type DoctorResult,
  failed,
  passed,
  warning,
} from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';
import type {
  BranchRule,
  GitHost,
  SampleRequest,
} from '@cluster-registration/backstage-plugin-cluster-registration-node/alpha';
import { uniq } from 'lodash';
import type { TargetConfig } from '../config/readTargets';
import { withPrefix } from '../git/branchNames';
import { wordingOf } from '../pullRequests/wording';
import { worstOf } from './results';

const EDITS = [
  'change/example-0123abcd-4567cdef',
  'decommission/team/example/keep/remove-file',
  'import/protect/example',
];

function sampleOf(config: TargetConfig, creating: string[]): SampleRequest {
  const { pullRequests, pathTemplate } = config;
  return {
    branches: [
      ...uniq(creating).map(scope => `${scope}/example`),
      ...EDITS,
    ].map(name => withPrefix(config, name)),
    message: wordingOf(
      pullRequests,
      'Add cluster example',
      'user:default/example',
    ).message,
    path: pathTemplate.replace(/{[^}]*}/g, 'example'),
    mergeMethod: pullRequests.mergeMethod,
  };
}

/** @param creating - how the branches of new resources start */
export async function checkBranchRules(
  { pullRequests }: GitHost,
  config: TargetConfig,
  creating: string[],
): Promise<DoctorResult> {
  if (!pullRequests.rulesOf) {
    return warning(
      'This Git host’s module does not read rules.',
      'Make one request, and merge it.',
    );
  }
  const rules = await pullRequests.rulesOf(
    config.branch,
    sampleOf(config, creating),
  );
  const autoMerges = config.pullRequests.autoMergeFor.length > 0;
  const noAutoMerge = (text: string): string =>
    `No auto-merge would work: ${text}`;
  const problemOf = ({
    effect,
    text,
    fix = '',
  }: BranchRule): DoctorResult | undefined =>
    ({
      'stops-requests': failed(`Requests would fail: ${text}`, fix),
      'stops-auto-merge': autoMerges
        ? failed(noAutoMerge(text), fix)
        : undefined,
      undecided: warning(text, fix),
      delays: undefined,
    })[effect];
  const notes = rules
    .filter(rule => !problemOf(rule))
    .map(({ effect, text }) =>
      effect === 'delays' ? text : noAutoMerge(text),
    );
  const result =
    worstOf(rules.map(problemOf)) ??
    passed(
      `No rule that could be read stops a request${autoMerges ? ' or an auto-merge' : ''}.`,
    );
  return { ...result, message: [result.message, ...uniq(notes)].join(' ') };
}
