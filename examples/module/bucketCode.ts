import type { ProfileCode } from '@cluster-registration/backstage-plugin-cluster-registration-common/alpha';

/** For the made-up API in examples/bucket. */
export const bucketCode: ProfileCode = {
  check: ({ spec }) =>
    spec?.public && Number(spec.sizeGiB) > 100
      ? [
          {
            severity: 'error',
            code: 'public-too-large',
            path: 'spec.sizeGiB',
            message: 'A public bucket holds at most 100 GiB.',
            hint: 'Make it smaller, or private.',
          },
        ]
      : [],
  diagnoses: [
    {
      id: 'quota-exceeded',
      when: { 'conditions.Ready.reason': 'QuotaExceeded' },
      phase: 'Blocked',
      summary: 'The storage quota of {spec.region} is used up.',
      certainty: 'certain',
      fixer: 'platform',
      nextStep: 'Ask the platform team to raise the quota.',
    },
  ],
};
