import { DOCTOR_CHECKS } from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';

export const doctorMessages = {
  title: 'Doctor',
  intro:
    'Checks this installation, and changes nothing. The Kubernetes proxy is checked from this browser.',
  back: 'All clusters',
  again: 'Check again',
  running: 'Checking',
  runningProxy: 'Checking the Kubernetes proxy',
  notAllowed: 'You may not run the doctor',
  unreachable: 'The checks could not run',
  allPassed: 'All {{number}} checks passed',
  tally:
    '{{failed}} failed, {{notRun}} not run, {{warning}} with a warning, {{passed}} passed',
  portal: 'Portal',
  target: 'Target: {{title}}',
  fix: 'Fix:',
  outcome: {
    passed: 'Passed',
    warning: 'Warning',
    failed: 'Failed',
    'not-run': 'Not run',
  },
  check: DOCTOR_CHECKS,
} as const;
