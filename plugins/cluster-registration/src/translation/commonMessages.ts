export const commonMessages = {
  phase: {
    Proposed: 'Proposed',
    Merged: 'Merged',
    Provisioning: 'Provisioning',
    Exists: 'Exists',
    Ready: 'Ready',
    Blocked: 'Blocked',
    Decommissioning: 'Decommissioning',
  },
  copy: {
    action: 'Copy',
    done: 'Copied',
    label: 'Copy {{label}}',
    command: 'the command',
  },
  loading: 'Loading',
} as const;
