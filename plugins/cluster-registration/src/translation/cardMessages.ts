export const cardMessages = {
  title: 'Status',
  label: {
    Registered: 'Registered',
    Installing: 'Installing',
    Updating: 'Updating',
    Retrying: 'Retrying',
    absent: 'Not found',
    unknown: 'Unknown',
    stale: '{{label}} (stale)',
  },
  badAnnotation: {
    title: 'The entity names no resource',
    text: 'Its annotation {{annotation}} must read target/profile/namespace/name, with _ for no namespace. It reads:',
  },
  notServed: {
    title: 'The portal does not serve this resource',
    text: 'Check the target and the profile in the entity’s annotation {{annotation}}.',
  },
  notAllowed: {
    title: 'Access denied',
    text: 'You may not read this resource. Ask its owner or the platform team for access.',
  },
  noAnswer: {
    title: 'This cannot be loaded at the moment',
    text: 'The portal keeps trying.',
  },
  failure: {
    forbidden: {
      title: 'Access denied',
      text: 'You, or the portal’s account, may not watch the management cluster. Ask the platform team for access.',
    },
    unauthenticated: {
      title: 'Credentials rejected',
      text: 'The management cluster does not accept the portal’s token. If this lasts, tell the platform team.',
    },
    'not-installed': {
      title: 'The API is not installed',
      text: 'The management cluster does not know this kind of resource. The platform team has to install it.',
    },
    'unknown-cluster': {
      title: 'The management cluster is not configured',
      text: 'The portal’s Kubernetes plugin has no cluster of the name that the target gives. Tell the platform team.',
    },
    'portal-unreachable': {
      title: 'The portal cannot be reached',
      text: 'Check your connection. This card keeps trying, and recovers by itself.',
    },
    unreachable: {
      title: 'The management cluster cannot be reached',
      text: 'This card keeps trying, and recovers by itself.',
    },
  },
  stale: 'This is the last known state, from {{age}}.',
  fromBackend: 'What follows comes from the portal’s backend instead.',
  gitStale: {
    title: 'Git cannot be read at the moment',
    text: 'A pull request may have been opened, merged or closed since.',
  },
  absent: {
    title: 'There is no such {{noun}}',
    text: '{{name}} is not in Git, in an open pull request or in the management cluster.',
  },
  diagnosis: {
    nextStep: 'What to do',
    who: 'Who can fix it',
    fixer: { owner: 'The team that owns it', platform: 'The platform team' },
    howSure: 'How sure',
    certainty: {
      certain: 'Certain: it was reported or seen',
      likely: 'Likely: the other usual causes are ruled out',
      possible: 'Possible: other causes cannot be ruled out',
    },
  },
  timeline: {
    title: 'Timeline',
    step: {
      opened: 'Pull request opened',
      merged: 'Merged',
      synced: 'Synced',
      components: 'Components installed',
    },
    state: {
      done: 'done',
      skipped: 'skipped',
      unknown: 'not known',
      current: 'waiting',
      blocked: 'blocked',
      pending: 'not yet',
    },
  },
  components: {
    title: 'Components',
    none: 'No component is switched on.',
    later: 'Argo CD installs these once the cluster is registered.',
    notChecked: 'Components are not checked.',
    mayBeOld: 'What follows may be out of date.',
    unread: {
      forbidden:
        'The portal may not read Argo CD’s Applications. The doctor tells the platform team how to allow it.',
      'not-installed': 'The portal finds no Argo CD for this cluster.',
      'other-platform':
        'The portal reads only Argo CD, and this kind is no cluster of it.',
      pending: 'The portal has not read Argo CD yet.',
      unreachable: 'Argo CD cannot be read at the moment.',
    },
    applicationsOf: 'Applications of {{name}}',
    others: 'Other Applications',
    othersText:
      'Argo CD has these for the cluster too. No known component explains them, so their health does not decide its status.',
  },
  access: 'Access',
  fact: { none: 'none', pending: 'none yet', yes: 'yes', no: 'no' },
  pullRequest: 'Pull request #{{number}}',
  argoCd: 'Argo CD',
  change: 'Change',
  decommission: 'Decommission',
} as const;
