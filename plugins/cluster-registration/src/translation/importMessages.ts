export const importMessages = {
  title: 'Unmanaged',
  summary_one:
    '{{count}} raw ClusterbookCluster is not handed over to the portal',
  summary_other:
    '{{count}} raw ClusterbookClusters are not handed over to the portal',
  unknown: 'Unmanaged clusters could not be looked for.',
  column: {
    name: 'Cluster',
    ip: 'IP address',
    source: 'Source',
    state: 'Next step',
  },
  onlyInCluster: 'Not found in Git',
  start: 'Import',
  resume: 'Continue',
  all: 'Import all',
  linkLabel: '{{action}} {{name}}',
} as const;
