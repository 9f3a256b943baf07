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
  state: {
    Healthy: 'Healthy',
    Progressing: 'Progressing',
    Degraded: 'Degraded',
    Failed: 'Failed',
    Missing: 'Missing',
    Removing: 'Removing',
    Unknown: 'Unknown',
  },
  connection: {
    reachable: 'Argo CD reaches the cluster.',
    unreachable: 'Argo CD does not reach the cluster.',
    unknown: 'Whether Argo CD reaches the cluster is not known.',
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
