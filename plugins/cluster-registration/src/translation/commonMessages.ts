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
  session: {
    title: 'Your session has expired',
    text: 'Reload the page, and sign in again.',
  },
  loading: 'Loading',
} as const;
