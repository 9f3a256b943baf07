import { celEnv, isCelError, parse, plan } from '@bufbuild/cel';
import {
  CLUSTER_REASONS,
  RANCHER_REASONS,
  REGISTRATION_REASONS,
} from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';
import { loadConfigurations } from '@cluster-registration/crossplane';
import { readExample } from './__testUtils__/readExample';
import { runLua } from './__testUtils__/runLua';

const [{ data: scripts }] = readExample('argocd/health-checks.patch.yaml');
const { healthCheckExprs } = readExample('flux/team-payments.yaml').find(
  ({ kind }) => kind === 'Kustomization',
).spec;

const KINDS = loadConfigurations().map(({ xrd }) => xrd.spec.names.kind);

function argoHealth(resource) {
  const key = `resource.customizations.health.cluster.stuttgart-things.com_${resource.kind}`;
  return runLua(scripts[key], resource);
}

/** The first expression that is true, in kustomize-controller's order. */
function fluxHealth(resource) {
  const check = healthCheckExprs.find(
    ({ apiVersion, kind }) =>
      apiVersion === resource.apiVersion && kind === resource.kind,
  );
  const variables = JSON.parse(JSON.stringify(resource), (_key, value) =>
    Number.isInteger(value) ? BigInt(value) : value,
  );
  for (const name of ['inProgress', 'failed', 'current']) {
    const result = plan(celEnv(), parse(check[name]))(variables);
    if (isCelError(result)) {
      throw result;
    }
    if (result) {
      return name;
    }
  }
  return 'inProgress';
}

const FLUX_EQUIVALENT = {
  Healthy: 'current',
  Progressing: 'inProgress',
  Suspended: 'inProgress',
  Degraded: 'failed',
};

const healthOf = resource => [
  argoHealth(resource).status,
  fluxHealth(resource),
];
const inBoth = health => [health, FLUX_EQUIVALENT[health]];

const xr = (kind, status) => ({
  apiVersion: 'cluster.stuttgart-things.com/v1alpha1',
  kind,
  metadata: { name: 'one', generation: 2 },
  spec: {},
  status,
});

const condition = (type, status, reason, message = `${reason}.`) => ({
  type,
  status,
  reason,
  message,
  observedGeneration: 2,
});
const SYNCED = condition('Synced', 'True', 'ReconcileSuccess');
const FAILING = condition('Synced', 'False', 'ReconcileError');
const PAUSED = condition('Synced', 'False', 'ReconcilePaused');
const READY = condition('Ready', 'True', 'Available');
const UNREADY = condition('Ready', 'False', 'Creating');
const stale = each => ({ ...each, observedGeneration: 1 });
const undated = each => ({ ...each, observedGeneration: undefined });

describe.each(KINDS)('a %s', kind => {
  it.each([
    ['ready', [READY, SYNCED], 'Healthy'],
    ['ready, with no generations', [READY, SYNCED].map(undated), 'Healthy'],
    ['without conditions', undefined, 'Progressing'],
    ['not ready', [SYNCED, UNREADY], 'Progressing'],
    ['ready before a change', [SYNCED, READY].map(stale), 'Progressing'],
    ['synced, and ready only earlier', [SYNCED, stale(READY)], 'Progressing'],
    ['failing before a change', [FAILING, READY].map(stale), 'Progressing'],
    ['failing since a change', [FAILING, stale(READY)], 'Degraded'],
    ['failing from the start', [FAILING], 'Degraded'],
    ['paused', [PAUSED, READY], 'Suspended'],
  ])('that is %s', (_state, conditions, expected) => {
    expect(healthOf(xr(kind, { conditions }))).toEqual(inBoth(expected));
  });

  it('is in progress before it has a status', () => {
    expect(healthOf(xr(kind))).toEqual(inBoth('Progressing'));
  });

  it('is in progress for Flux while it is deleted', () => {
    const resource = xr(kind, { conditions: [SYNCED, READY] });
    resource.metadata.deletionTimestamp = '2026-01-01T00:00:00Z';
    expect(fluxHealth(resource)).toBe('inProgress');
  });
});

describe('status.reason', () => {
  const HEALTH = {
    Provisioned: 'Healthy',
    Registered: 'Healthy',
    Adopting: 'Progressing',
    Creating: 'Progressing',
    Deleting: 'Progressing',
    DeliveringKubeconfig: 'Progressing',
    Provisioning: 'Progressing',
    Reprovisioning: 'Progressing',
    Updating: 'Progressing',
    WaitingForOperator: 'Progressing',
  };
  const because = (reason, conditions = [SYNCED, READY], kind = 'Cluster') =>
    xr(kind, { reason, message: 'Do this.', conditions });

  describe.each([
    ['ClusterRegistration', REGISTRATION_REASONS],
    ['RancherCluster', RANCHER_REASONS],
    ['Cluster', CLUSTER_REASONS],
  ])('of a ready %s', (kind, reasons) => {
    it.each(
      Object.keys(reasons).map(reason => [
        reason,
        HEALTH[reason] ?? 'Degraded',
      ]),
    )('%s is %s', (reason, expected) => {
      expect(healthOf(because(reason, [SYNCED, READY], kind))).toEqual(
        inBoth(expected),
      );
    });
  });

  it('is ignored while it describes an earlier spec', () => {
    const conditions = [SYNCED, UNREADY].map(stale);
    expect(healthOf(because('PoolMissing', conditions))).toEqual(
      inBoth('Progressing'),
    );
  });

  it('reaches Argo CD with its message, unless Crossplane itself fails', () => {
    expect(argoHealth(because('PoolMissing')).message).toBe('Do this.');
    expect(argoHealth(because('Registered', [FAILING])).message).toBe(
      FAILING.message,
    );
  });
});
