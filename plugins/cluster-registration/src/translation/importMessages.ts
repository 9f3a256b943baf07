export const importMessages = {
  title: 'Unmanaged',
  summary_one:
    '{{count}} cluster was registered without the portal, and is not managed here yet',
  summary_other:
    '{{count}} clusters were registered without the portal, and are not managed here yet',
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
