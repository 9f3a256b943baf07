import type { Finding } from '@cluster-registration/backstage-plugin-cluster-registration-common';

export type CheckResult = {
  /** What holds when it passes. */
  title: string;
} & (
  | { outcome: 'ran'; findings: Finding[] }
  | { outcome: 'not-configured'; source: string }
  | { outcome: 'failed'; source: string; reason: string }
);
