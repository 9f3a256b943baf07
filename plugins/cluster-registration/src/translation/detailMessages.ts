export const detailMessages = {
  chain: {
    title: 'Resources',
    outcome: {
      absent: 'It does not exist in the management cluster.',
      withheld: 'It is not shown.',
      forbidden: 'The portal’s account may not read it.',
      unreachable: 'It cannot be read at the moment.',
    },
    created: 'created {{age}}',
    deleted: 'being deleted, asked for {{age}}',
    conditions: 'Conditions of {{name}}',
    noConditions: 'It reports no conditions.',
    events_one: '{{count}} event',
    events_other: '{{count}} events',
    noEvents: 'No recent events.',
    eventsUnread: {
      forbidden: 'The portal’s account may not read its events.',
      unreachable: 'Its events cannot be read at the moment.',
    },
    repeated: '{{times}} times',
  },
  yaml: {
    title: 'YAML',
    label: 'the YAML',
  },
  history: {
    title: 'History',
    empty: 'There is no history to show, as it has no file on the base branch.',
    action: {
      added: '{{who}} added it',
      changed: '{{who}} changed it',
      moved: '{{who}} moved it',
    },
    committedBy: 'committed by {{author}}',
    movedFrom: 'From {{path}}',
    unset: 'not set',
    more_one: 'and {{count}} more field',
    more_other: 'and {{count}} more fields',
    incomplete: 'Older changes are not shown.',
    all: 'The file’s whole history',
  },
} as const;
