import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { BUILT_IN_PROFILES } from '../../kinds/builtInProfiles';
import { clusterProfile } from '../../kinds/cluster/clusterProfile';
import { registrationProfile } from '../../kinds/registration/registrationProfile';
import { DEFAULT_PATIENCE } from '../profile/hooks/DiagnosisRule';
import {
  FAULT_RULES,
  HEALTHY,
  RULES_OF_EVERY_KIND,
  START,
  after,
  condition,
  running,
} from './__testUtils__/statusInputs';
import { summarize } from './summarize';

const proposed = pullRequest => ({
  proposed: true,
  merged: false,
  pullRequest,
});
const merged = more => ({
  proposed: false,
  merged: true,
  unappliedSince: START,
  ...more,
});
const notSynced = message =>
  running({ conditions: [condition('Synced', 'False', { message })] });
const reports = (reason, message?, evidence?) =>
  running(
    { reason, message, conditions: [condition('Ready', 'False')] },
    evidence,
  );

const registered = (message, ...more) =>
  running({ reason: 'Registered', message, conditions: [...HEALTHY, ...more] });
const unmet = message =>
  registered('', condition('ComponentsValid', 'False', { message }));
const withoutFile = noFile =>
  running(
    { conditions: HEALTHY },
    { merged: false, noFile, unappliedSince: START },
  );
const WARNINGS = [
  'possibly-claimed-twice',
  'throttled',
  'not-in-git',
  'value-left-out',
  'dns-name-missing',
  'leftover-fields',
];

const FINALIZED = {
  metadata: { finalizers: ['clusterbook.stuttgart-things.com/finalizer'] },
};
const SOURCES = {
  clusterbookclusters: FINALIZED,
  deployments: { status: { availableReplicas: 1 } },
  clusterbookproviderconfigs: {},
  networks: [
    { status: 'ASSIGNED:DNS', cluster: 'edge' },
    { status: '', cluster: '' },
  ],
};
const [NOT_FOUND, FAILED] = [undefined, Symbol('the read failed')];

/** A registration that waits, with what its own probes make of these answers. */
function waiting(answers, spec: object = { network: { key: '10.0.0' } }) {
  const input = reports('WaitingForOperator', undefined, { spec });
  const observations = registrationProfile
    .probes(input.live, { related: [] })
    .map(({ read, observe }) => {
      const [, body] = Object.entries({ ...SOURCES, ...answers }).find(
        ([plural]) => read.path.includes(`/${plural}/`),
      );
      return body === FAILED ? {} : observe(body);
    });
  return { ...input, seen: Object.assign({}, ...observations) };
}

// Each with words that its diagnosis must hold.
const FIXTURES = {
  'pull-request-behind': [proposed({ behind: true }), 'behind'],
  'pull-request-conflict': [proposed({ conflict: true }), 'conflicts'],
  'pull-request-checks-failing': [
    proposed({ failingChecks: true, checkNames: 'lint' }),
    'lint',
  ],
  paused: [
    running(
      { conditions: HEALTHY },
      { metadata: { annotations: { 'crossplane.io/paused': 'true' } } },
    ),
    'crossplane.io/paused',
  ],
  'deletion-stuck': [
    running(
      {},
      { metadata: { deletionTimestamp: START, finalizers: ['a.io/b'] } },
    ),
    'Ask whoever serves a.io/b',
  ],
  'claimed-twice': [
    running(
      { conditions: HEALTHY },
      { clash: { certain: true, text: 'b uses x too.' } },
    ),
    'b uses x',
  ],
  'possibly-claimed-twice': [
    running(
      { conditions: HEALTHY },
      { clash: { certain: false, text: 'b uses x too.' } },
    ),
    'b uses x',
  ],
  'pull-request-clash': [
    {
      ...proposed({}),
      proposedClash: { certain: true, text: 'b uses x too.' },
    },
    'b uses x',
  ],
  'pull-request-unsafe': [proposed({ hazard: 'It breaks.' }), 'It breaks.'],
  'pull-request-unreadable': [
    proposed({ unreadable: { place: 'a.yaml:3', message: 'A tab.' } }),
    'a.yaml:3',
  ],
  'file-duplicated': [merged({ duplicates: 'a.yaml and b.yaml' }), 'b.yaml'],
  'file-unreadable': [
    merged({ unreadable: { place: 'a.yaml:3', message: 'A tab.' } }),
    'A tab.',
  ],
  'file-rejected': [merged({ rejection: 'spec.x: no such field' }), 'spec.x'],
  'kind-not-installed': [merged({ kindMissing: true }), 'Configuration'],
  'not-synced': [merged({}), 'Argo CD'],
  'not-pruned': [withoutFile('removed'), 'pruning on'],
  'not-in-git': [withoutFile('unexplained'), 'no file'],
  'value-left-out': [
    running({ conditions: HEALTHY }, { leftOut: 'The tag a is wrong.' }),
    'The tag a',
  ],
  'components-invalid': [unmet('a excludes b.'), 'a excludes b'],
  'components-lack-dns': [
    unmet('a needs a DNS name. clusterbook gave no DNS name.'),
    'DNS provider',
  ],
  'dns-name-missing': [
    registered('clusterbook gave it no DNS name, so'),
    'DNS provider',
  ],
  'leftover-fields': [
    registered(
      'It also has spec.lbRange, which this registration does not set.',
    ),
    'spec.lbRange',
  ],
  'git-differs': [
    running(
      { conditions: HEALTHY },
      {
        spec: { a: { b: 1 } },
        desired: { spec: { a: { b: 2 } } },
        unappliedSince: START,
      },
    ),
    'spec.a.b (Git: 2, cluster: 1)',
  ],
  'composition-missing': [
    notSynced('cannot select Composition: no compatible Compositions found'),
    'no compatible',
  ],
  'sync-error': [notSynced('never seen before'), 'never seen before'],
  'unknown-failure': [
    running({
      conditions: [
        condition('Ready', 'False', {
          reason: 'QuotaError',
          message: 'too big',
        }),
      ],
    }),
    'too big',
  ],
  'controller-silent': [running(undefined), 'not running'],
  throttled: [
    running({
      conditions: [
        ...HEALTHY,
        condition('Responsive', 'False', { message: 'from Object/a' }),
      ],
    }),
    'Object/a',
  ],
  'operator-not-running': [
    waiting({ deployments: { status: {} } }),
    'not running',
  ],
  'clusterbook-config-missing': [
    waiting({
      clusterbookclusters: { metadata: {} },
      clusterbookproviderconfigs: NOT_FOUND,
    }),
    'ClusterbookProviderConfig default',
  ],
  'pool-unknown': [waiting({ networks: NOT_FOUND }), '10.0.0'],
  'pool-full': [
    waiting({ networks: [{ status: 'PENDING', cluster: 'other' }] }),
    '10.0.0',
  ],
  'operator-not-started': [
    waiting({ clusterbookclusters: { metadata: {} }, deployments: NOT_FOUND }),
    'not running',
  ],
  'address-not-reserved': [
    waiting({ networks: [{ status: '' }] }),
    'has free addresses',
  ],
  'kubeconfig-missing': [waiting({}), 'argocd/edge'],
  'cause-unknown': [
    reports('WaitingForOperator', '', {
      probing: true,
      seen: { unread: 'clusterbook/default' },
    }),
    'clusterbook/default',
  ],
  'operator-silent': [waiting({ networks: FAILED }), 'gives no reason'],
  'provider-config-missing': [
    reports(
      'SyncFailed',
      'cannot get provider config: ClusterProviderConfig.kubernetes.m.crossplane.io "lab" not found',
    ),
    'lab',
  ],
  'operator-not-installed': [
    reports('SyncFailed', 'no matches for kind "ClusterbookCluster"'),
    'CRDs',
  ],
  'object-rejected': [
    reports('SyncFailed', 'admission webhook "a" denied the request: frozen'),
    'frozen',
  ],
  'kubeconfig-overdue': [reports('KubeconfigUnavailable'), 'Vault'],
  'registration-overdue': [waiting({}), 'was delivered'],
};

function diagnose(input, rules, seconds = 86_400) {
  const summary = summarize(input, rules, after(seconds));
  return summary.diagnosis ?? summary.warnings?.[0];
}

// The backend's ArgoCdStatuses.test.ts brings about those that have a `problem`.
describe.each(
  FAULT_RULES.filter(rule => !('problem' in rule)).map(rule => [rule.id, rule]),
)('%s', (id, rule) => {
  // A rule that asks for nothing but a reason is its own fixture.
  const [input, words] = FIXTURES[id] ?? [
    reports(rule.when['status.reason'], 'Its words.'),
    'Its words.',
  ];
  const kinds = RULES_OF_EVERY_KIND.includes(rule)
    ? [
        ...BUILT_IN_PROFILES.map(({ status }) => status),
        { facts: [], healthy: ['Ready'], diagnoses: [] },
      ]
    : BUILT_IN_PROFILES.map(({ status }) => status).filter(
        ({ diagnoses, warnings = [] }) =>
          [...diagnoses, ...warnings].includes(rule),
      );

  it('is found, and no sooner than its patience allows', () => {
    const due = DEFAULT_PATIENCE[rule.after] ?? 0;
    for (const rules of kinds) {
      const found = diagnose(input, rules, due);
      expect(found.id).toBe(id);
      expect(Object.values(found).join(' ')).toContain(words);
      expect(`${found.summary} ${found.nextStep}`).not.toMatch(/unknown|[{}]/);
    }
    const early = summarize(input, kinds[0], after(due - 1));
    expect(early.diagnosis?.id === id || Boolean(early.warnings)).toBe(!due);
    expect(early.phase === 'Blocked').toBe(!due && !WARNINGS.includes(id));
    expect(early.expiresAt).toBe(due ? after(due) : undefined);
  });
});

it('suspects the kubeconfig of a cluster that needs no address', () => {
  const input = waiting({ networks: FAILED }, { clusterType: 'kind' });
  expect(diagnose(input, registrationProfile.status).id).toBe(
    'kubeconfig-missing',
  );
});

it('takes nothing from a cluster that is not the operator’s', () => {
  const input = waiting({
    clusterbookclusters: NOT_FOUND,
    clusterbookproviderconfigs: NOT_FOUND,
  });
  expect(diagnose(input, registrationProfile.status).certainty).toBe(
    'possible',
  );
});

it('makes no guess before the probes have reported', () => {
  const input = reports('WaitingForOperator', '', { probing: true });
  const partly = { ...waiting({ deployments: FAILED }), probing: true };
  for (const { status } of [registrationProfile, clusterProfile]) {
    expect(diagnose(input, status)).toBeUndefined();
    expect(diagnose(partly, status)).toBeUndefined();
  }
});

it('probes nothing for a cluster that does not wait for the operator', () => {
  const { live } = reports('Registered');
  expect(registrationProfile.probes(live, { related: [] })).toEqual([]);
});

it('are all in the manual, as they are', () => {
  const manual = readFileSync(
    join(__dirname, '../../../../../docs/status.md'),
    'utf8',
  );
  const rows = manual
    .split('\n')
    .map(line =>
      line
        .split('|')
        .slice(1, -1)
        .map(cell => cell.trim()),
    )
    .filter(cells => cells.length === 5 && cells[0].startsWith('`'));
  expect(rows.sort()).toEqual(
    FAULT_RULES.map(
      ({ id, summary, certainty, fixer, after: patience = '' }) => [
        `\`${id}\``,
        summary.replace(/{.*?}\.?/g, '…'),
        certainty,
        fixer,
        patience,
      ],
    ).sort(),
  );
});
