import type {
  Finding,
  Supply,
} from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';

export type CheckResult = {
  /** What holds when it passes. */
  title: string;
} & (
  | { outcome: 'ran'; findings: Finding[]; supply?: Supply }
  | { outcome: 'not-configured'; source: string }
  | { outcome: 'failed'; source: string; reason: string }
);

export function ran(title: string, findings: Finding[] = []): CheckResult {
  return { title, outcome: 'ran', findings };
}

export function couldNotRun(
  title: string,
  source: string,
  reason: string,
): CheckResult {
  return { title, source, outcome: 'failed', reason };
}
