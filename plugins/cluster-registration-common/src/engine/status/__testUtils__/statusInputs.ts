import { BUILT_IN_PROFILES } from '../../../kinds/builtInProfiles';
import {
  argoCdDiagnoses,
  componentNotRemoved,
} from '../argoCd/argoCdDiagnoses';
import * as claimDiagnoses from '../claimDiagnoses';
import {
  crossplaneDiagnoses,
  fallbackDiagnoses,
  stalledDiagnoses,
  throttled,
} from '../controllerDiagnoses';
import { notInGit, pullRequestDiagnoses, syncDiagnoses } from '../gitDiagnoses';
import { valueLeftOut } from '../valueLeftOut';

export const START = '2026-01-01T00:00:00Z';
export const after = seconds => Date.parse(START) + seconds * 1000;

export const condition = (type, status, rest = {}) => ({
  type,
  status,
  lastTransitionTime: START,
  ...rest,
});

export const HEALTHY = ['Synced', 'Ready', 'Registered'].map(type =>
  condition(type, 'True'),
);

/** A resource that is in Git and in the cluster. */
export const running = (
  status,
  { metadata = {}, spec = {}, ...evidence } = {},
) => ({
  proposed: false,
  merged: true,
  live: {
    metadata: {
      name: 'edge',
      generation: 4,
      creationTimestamp: START,
      ...metadata,
    },
    spec,
    status,
  },
  ...evidence,
});

export const RULES_OF_EVERY_KIND = [
  ...pullRequestDiagnoses,
  ...stalledDiagnoses,
  ...syncDiagnoses,
  ...crossplaneDiagnoses,
  ...fallbackDiagnoses,
  ...Object.values(claimDiagnoses),
  throttled,
  notInGit,
  valueLeftOut,
];

export const FAULT_RULES = [
  ...new Map(
    [
      // Of two rules with one id, the manual has the first.
      ...[...argoCdDiagnoses, componentNotRemoved].reverse(),
      ...RULES_OF_EVERY_KIND,
      ...BUILT_IN_PROFILES.flatMap(({ status }) => [
        ...status.diagnoses,
        ...(status.warnings ?? []),
      ]),
    ]
      .filter(({ phase }) => phase === 'Blocked')
      .map(rule => [rule.id, rule]),
  ).values(),
];
