import { loadConfigurations } from '@cluster-registration/crossplane';
import { installCrds } from '../kubernetes/installCrds';
import { KINDS, refTo } from '../kubernetes/kinds';
import { waitFor } from '../process/waitFor';
import { actingAs, verdictOn } from './__testUtils__/actingAs';
import { readExample } from './__testUtils__/readExample';
import { smallestXr } from './__testUtils__/smallestXr';
import { manifestsIn, useKubernetes } from './__testUtils__/useKubernetes';

const kubernetes = useKubernetes();
const XR_KINDS = loadConfigurations().map(({ xrd }) => xrd.spec.names.kind);
const FORBIDDEN = expect.stringContaining('is forbidden: User');

const [fluxAccount, fluxBinding, kustomization] = readExample(
  'flux/team-payments.yaml',
);
const IDENTITIES = [
  ['member', 'developer', ['payments']],
  [
    'flux',
    `system:serviceaccount:${kustomization.metadata.namespace}:${kustomization.spec.serviceAccountName}`,
    [],
  ],
];

beforeAll(async () => {
  await installCrds(
    kubernetes.client,
    manifestsIn('packages/sandbox/manifests/crds/crossplane.yaml'),
  );
  for (const manifest of [
    refTo(KINDS.namespace, 'flux-system'),
    ...readExample('teams/role.yaml'),
    ...readExample('teams/team-payments.yaml'),
    ...readExample('teams/team-platform.yaml'),
    fluxAccount,
    fluxBinding,
  ]) {
    await kubernetes.client.apply(manifest);
  }
  for (const [, user, groups] of IDENTITIES) {
    await waitFor('the binding to apply', () =>
      actingAs(kubernetes, user, groups).list(
        smallestXr('ClusterRegistration'),
        'team-payments',
      ),
    );
  }
}, 60_000);

describe.each(IDENTITIES)('as the %s of a team', (name, user, groups) => {
  const team = () => actingAs(kubernetes, user, groups);

  async function tryEverything(manifest) {
    return [
      await verdictOn(team().apply(manifest)),
      await verdictOn(team().get(manifest)),
      await verdictOn(team().list(manifest, manifest.metadata.namespace)),
      await verdictOn(
        team().patch(manifest, { metadata: { labels: { seen: 'yes' } } }),
      ),
      await verdictOn(team().delete(manifest)),
    ];
  }

  it.each(XR_KINDS)('manages a %s in its own namespace', async kind => {
    expect(
      await tryEverything(smallestXr(kind, name, 'team-payments')),
    ).toEqual(Array(5).fill('allowed'));
  });

  it.each(XR_KINDS)("cannot see or touch another team's %s", async kind => {
    const theirs = smallestXr(kind, name, 'team-platform');
    await kubernetes.client.apply(theirs);
    expect(await tryEverything(theirs)).toEqual(Array(5).fill(FORBIDDEN));
    expect(await verdictOn(team().list(theirs))).toEqual(FORBIDDEN);
  });

  it.each([
    ['an Object', refTo(KINDS.object, 'one', 'team-payments')],
    ['a ClusterbookCluster', refTo(KINDS.clusterbookCluster, 'one')],
    ['an EnvironmentConfig', refTo(KINDS.environmentConfig, 'one')],
    ['a Secret', refTo(KINDS.secret, 'one', 'team-payments')],
    ['its own Namespace', refTo(KINDS.namespace, 'team-payments')],
  ])('cannot see or touch %s', async (_what, manifest) => {
    expect(await tryEverything(manifest)).toEqual(Array(5).fill(FORBIDDEN));
  });

  it('cannot unpin the fixed fields through the status', async () => {
    const own = smallestXr('ClusterRegistration', name, 'team-payments');
    await team().apply(own);
    expect(await verdictOn(team().patchStatus(own, { pinned: null }))).toEqual(
      FORBIDDEN,
    );
  });
});

it("confines the Argo CD Application to the team's kinds and namespace", () => {
  const [project, application] = readExample('argocd/team-payments.yaml');
  expect(application.spec.project).toBe(project.metadata.name);
  expect(project.spec.destinations).toEqual([application.spec.destination]);
  expect(
    project.spec.namespaceResourceWhitelist.map(({ kind }) => kind).sort(),
  ).toEqual([...XR_KINDS].sort());
});
