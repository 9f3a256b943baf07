import { DECOMMISSION_ANNOTATION } from '../manifest/annotations';
import { fillIn, scalarAt } from '../manifest/fillIn';
import type { DiagnosisRule } from '../profile/hooks/DiagnosisRule';
import type { StatusRules } from '../profile/hooks/StatusRules';
import { dueAt, matches, messageAt, toDiagnosis } from './applyRules';
import {
  type ArgoCdRule,
  argoCdDiagnoses,
  componentNotRemoved,
} from './argoCd/argoCdDiagnoses';
import { describeUnread, isOutage } from './argoCd/states';
import { awaitComponents, doubtOf } from './awaitComponents';
import { describeUninstall } from './argoCd/describeUninstall';
import {
  claimedTwice,
  possiblyClaimedTwice,
  pullRequestClash,
} from './claimDiagnoses';
import {
  crossplaneDiagnoses,
  fallbackDiagnoses,
  stalledDiagnoses,
  throttled,
} from './controllerDiagnoses';
import type { StatusInput } from './Evidence';
import {
  notInGit,
  pullRequestDiagnoses,
  syncDiagnoses,
  withSyncFailure,
} from './gitDiagnoses';
import { type RuleScope, ruleScopeOf } from './RuleScope';
import { isSettled } from './shownPhase';
import type { Summary } from './types';
import { valueLeftOut } from './valueLeftOut';

type PhaseSummary = Omit<Summary, 'facts' | 'label'> & { label?: string };

const SYNC_RULES = syncDiagnoses.flatMap(withSyncFailure);

const WITHOUT_A_CONTROLLER: Record<string, PhaseSummary | undefined> = {
  proposed: {
    phase: 'Proposed',
    explanation: 'Nothing happens until the pull request is merged.',
  },
  merged: {
    phase: 'Merged',
    explanation:
      'It is in Git, and waits to be applied to the management cluster.',
  },
  deleting: { phase: 'Decommissioning', explanation: 'It is being deleted.' },
};

const TO_BE_PRUNED: PhaseSummary = {
  phase: 'Decommissioning',
  explanation:
    'Its file was removed from Git, and it waits to be pruned from the management cluster.',
};

function onItsWayOut({ argoCd, argoCdUnread }: RuleScope): PhaseSummary {
  if (argoCdUnread && isOutage(argoCdUnread)) {
    return {
      phase: 'Decommissioning',
      explanation: `Decommissioning has begun. Whether it still has Applications is not known: ${describeUnread(argoCdUnread)}.`,
    };
  }
  const components =
    argoCd?.components.filter(({ state }) => state === 'Removing') ?? [];
  const heldBy =
    argoCd && !argoCdUnread && describeUninstall({ ...argoCd, components });
  const wayOn =
    argoCd?.connection === 'unreachable'
      ? ' If it is gone for good, decommission it again to go on.'
      : '';
  const next = heldBy
    ? heldBy + wayOn
    : 'Decommission it again for the next step.';
  return {
    phase: 'Decommissioning',
    explanation: `Decommissioning has begun. ${next}`,
  };
}

function merelyExists({ reports }: StatusRules): PhaseSummary {
  const hasStatus = reports !== 'nothing';
  return {
    phase: 'Provisioning',
    label: 'Exists',
    unverified: hasStatus ? 'unknown-status' : 'no-status',
    explanation: hasStatus
      ? 'Whether it works is not known: its profile names no sign of health, under status.healthy or status.healthyWhen.'
      : 'Whether it works is not known: its kind reports no status.',
  };
}

/** The rules that can decide the phase, in order. A status of an earlier generation decides nothing. */
function rulesFor(scope: RuleScope, rules: StatusRules): DiagnosisRule[] {
  const { stage, differences, outdated, noFile } = scope;
  if (stage === 'proposed') {
    return [...pullRequestDiagnoses, pullRequestClash];
  }
  const always = [
    ...stalledDiagnoses,
    ...SYNC_RULES,
    // Its removal ends the clash.
    ...(stage === 'deleting' || noFile === 'removed' ? [] : [claimedTwice]),
  ];
  if (stage !== 'live' || differences || noFile === 'removed') {
    return always;
  }
  // A controller may well fail or keep silent while something that it needs is not ready.
  const fallbacks = scope.waitsFor?.length ? [] : fallbackDiagnoses;
  return [
    ...always,
    ...crossplaneDiagnoses,
    ...(outdated ? [] : [...rules.diagnoses, ...fallbacks]),
  ];
}

function byRule(
  rule: DiagnosisRule,
  scope: RuleScope,
  { messagePath }: StatusRules,
): PhaseSummary {
  if (rule.phase === 'Provisioning') {
    return { phase: rule.phase, explanation: fillIn(rule.summary, scope) };
  }
  const diagnosis = toDiagnosis(rule, scope, messagePath);
  const { summary: explanation, message } = diagnosis;
  return { phase: rule.phase, explanation, message, diagnosis };
}

function byDefault(
  scope: RuleScope,
  rules: StatusRules,
  retried: DiagnosisRule | undefined,
): PhaseSummary {
  const { stage, differences, outdated, unhealthy, waitsFor } = scope;
  const early = WITHOUT_A_CONTROLLER[stage];
  if (early) {
    return early;
  }
  if (scope.noFile === 'removed') {
    return TO_BE_PRUNED;
  }
  const phase = 'Provisioning';
  if (retried) {
    return {
      phase,
      label: 'Retrying',
      explanation: 'Something failed just now, and is being tried again.',
      message: messageAt(retried.messagePath ?? rules.messagePath, scope),
    };
  }
  if (differences || outdated) {
    return {
      phase,
      label: unhealthy.length ? undefined : 'Updating',
      explanation: differences
        ? `Waiting for Git and the cluster to agree on ${differences}.`
        : 'The latest change is being applied.',
    };
  }
  const message = messageAt(rules.messagePath, scope) ?? unhealthy[0]?.message;
  const explanation = waitsFor?.length
    ? `It waits for ${waitsFor.join(', and for ')}.`
    : 'It is being set up.';
  if (unhealthy.length) {
    return { phase, explanation, message };
  }
  return scope.verifiable
    ? { phase: 'Ready', label: rules.readyLabel }
    : { ...merelyExists(rules), message };
}

/**
 * What keeps a registered cluster from being ready, if anything.
 *
 * @param due - the rules about Argo CD that hold, and have had their patience
 */
function byArgoCd(
  scope: RuleScope,
  rules: StatusRules,
  due: ArgoCdRule[],
): PhaseSummary | undefined {
  const doubt = doubtOf(scope);
  const faults = due.filter(rule => rule !== componentNotRemoved);
  if (doubt || !faults.length) {
    const waiting = doubt ?? awaitComponents(scope, !due.length);
    return waiting && { phase: 'Provisioning', ...waiting };
  }
  const { diagnosis, ...blocked } = byRule(faults[0], scope, rules);
  const components = faults.flatMap(
    ({ problem }) => scope.argoCd?.problems?.[problem]?.components ?? [],
  );
  return { ...blocked, diagnosis: diagnosis && { ...diagnosis, components } };
}

/**
 * Says how far a resource has come and what is wrong with it, or nothing if it was seen nowhere.
 *
 * @param now - milliseconds since 1970
 */
export function summarize(
  input: StatusInput,
  rules: StatusRules,
  now: number,
): Summary | undefined {
  const { live, merged, proposed } = input;
  if (!live && !merged && !proposed) {
    return undefined;
  }
  const scope = ruleScopeOf(input, rules, now);
  const holds = (rule: DiagnosisRule): boolean => matches(rule, scope);
  const isDue = (rule: DiagnosisRule): boolean => dueAt(rule, scope) <= now;

  const matching = rulesFor(scope, rules).filter(holds);
  const deciding = matching.find(isDue);
  const early = deciding
    ? matching.slice(0, matching.indexOf(deciding))
    : matching;
  const retried = early.find(({ after }) => after === 'retry');
  const reached = deciding
    ? byRule(deciding, scope, rules)
    : byDefault(scope, rules, retried);
  const leaving = live?.metadata.annotations?.[DECOMMISSION_ANNOTATION];
  const own = leaving && isSettled(reached) ? onItsWayOut(scope) : reached;
  const isRegistered = own.phase === 'Ready';
  const argoCdRules =
    isRegistered && scope.argoCd?.problems
      ? [...argoCdDiagnoses, componentNotRemoved].filter(holds)
      : [];
  const held =
    isRegistered && byArgoCd(scope, rules, argoCdRules.filter(isDue));
  const shown: PhaseSummary = held ? { ...held, registered: true } : own;

  const warningRules = [
    ...pullRequestDiagnoses,
    pullRequestClash,
    possiblyClaimedTwice,
    notInGit,
    throttled,
    valueLeftOut,
    ...argoCdRules.filter(rule => rule === componentNotRemoved),
    ...(rules.warnings ?? []),
  ].filter(rule => rule !== deciding && holds(rule));
  const warnings = warningRules
    .filter(isDue)
    .map(rule => toDiagnosis(rule, scope));
  const deadlines = [...early, ...argoCdRules, ...warningRules]
    .map(rule => dueAt(rule, scope))
    .concat(scope.argoCd?.expiresAt ?? [])
    .filter(time => time > now);
  return {
    ...shown,
    label: shown.label ?? shown.phase,
    ...(warnings.length > 0 && { warnings }),
    facts: rules.facts.map(fact => ({
      ...fact,
      value: scalarAt(live, fact.path),
    })),
    ...(deadlines.length > 0 && { expiresAt: Math.min(...deadlines) }),
  };
}
