import type { Finding } from '../../../engine/findings/Finding';
import type { Profile } from '../../../engine/profile/Profile';

// A running cluster has these faults with or without us.
const ALREADY_SO = [
  'component-excludes',
  'component-needs',
  'component-requires',
  'name-too-long',
  'pool-full',
  'range-taken',
  'setting-missing',
];

function tolerate(findings: Finding[]): Finding[] {
  return findings.map(finding =>
    ALREADY_SO.includes(finding.code)
      ? {
          ...finding,
          severity: 'warning',
          hint: 'It is so today, and the import keeps it. Change the cluster afterwards.',
        }
      : finding,
  );
}

/** A registration profile that warns of what a cluster already gets wrong, instead of refusing it. */
export function runningProfile(profile: Profile): Profile {
  return {
    ...profile,
    check: (...args) => tolerate(profile.check?.(...args) ?? []),
    lookups: (...args) =>
      (profile.lookups?.(...args) ?? []).map(lookup => ({
        ...lookup,
        evaluate: bodies => tolerate(lookup.evaluate(bodies)),
      })),
  };
}
