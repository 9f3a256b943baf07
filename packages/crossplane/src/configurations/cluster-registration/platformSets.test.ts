import {
  DEFAULT_CATALOGUE,
  checkRegistration,
  resolveRegistration,
} from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';
import set from 'lodash/set';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import {
  environmentConfig,
  registration,
  useComposition,
} from '../../__testUtils__/registration';

const { REFERENCE_DIR } = process.env;
const CB = 'clusterbook.stuttgart-things.com';
const NFS = 'storage-platform.stuttgart-things.com';

/** The files under upstream's platforms/ that each toggle stands for. */
const FILES = {
  'cicd.argoRollouts': ['argo-rollouts'],
  'cicd.crossplane': [
    '',
    '-configs',
    '-functions',
    '-platform-baseline',
    '-provider-configs',
    '-providers',
  ].map(end => `crossplane${end}`),
  'cicd.dapr': ['dapr'],
  'cicd.kargo': ['kargo', 'kargo-httproute'],
  'cicd.kro': ['kro'],
  'cicd.machinery': ['machinery'],
  'cicd.openebs': ['openebs'],
  'cicd.tekton': ['tekton', 'tekton-config', 'tekton-dashboard-httproute'],
  'cicd.crossplaneAnsible': ['cxp-ansible'],
  'cicd.crossplaneProxmoxvm': ['cxp-proxmoxvm'],
  'cicd.crossplaneVspherevm': ['cxp-vspherevm'],
  'network.ciliumLb': ['cilium-lb'],
  'network.ciliumGateway': ['cilium-gateway'],
  'network.ciliumGatewaySecondary': ['cilium-gateway-secondary'],
  'network.certManagerInstall': ['cert-manager-install'],
  'network.certManagerSelfsigned': ['cert-manager-selfsigned'],
  'network.certManagerClusterCa': ['cert-manager-cluster-ca'],
  'network.certManagerVaultPki': ['cert-manager-vault-pki'],
  'network.trustManagerInstall': ['trust-manager-install'],
  'network.trustManagerBundle': ['trust-manager-bundle'],
  'storage.openebs': ['openebs'],
  'storage.longhorn': ['longhorn'],
  'storage.nfsCsiInstall': ['nfs-csi-install'],
  'storage.nfsCsiStorageclasses': ['nfs-csi-storageclasses'],
  'security.externalSecrets': ['external-secrets-install'],
  'security.kyverno': ['kyverno-install'],
  'kind.ciliumInstall': ['cilium-install-kind'],
  'kind.ciliumLb': ['cilium-lb-kind'],
  'kind.certManagerInstall': ['cert-manager-install-kind'],
  'kind.certManagerSelfsigned': ['cert-manager-selfsigned-kind'],
  'kind.exposeExternal': [
    'cert-manager-cluster-ca-kind',
    'cilium-gateway-kind',
  ],
};

/** What the sets read with a fallback, or for the other way of logging in to Vault. */
const OPTIONAL = new RegExp(
  `^(kind-cluster-name|${CB}/(wildcard-issuer-name|vault-auth-method|vault-k8s-auth-.*)|${NFS}/nfs-(mount-permissions|name|subdir|version))$`,
);

const ENVIRONMENT = {
  labels: { env: 'dev' },
  settings: {
    vault: {
      server: 'https://vault.example.org',
      pkiPath: 'pki/sign/web',
      authMethod: 'kubernetes',
      tokenSecret: 'token',
      authMount: '/v1/auth/edge',
      authRole: 'role',
      authServiceAccount: 'account',
    },
    nfs: {
      server: 'nfs.example.org',
      share: '/a',
      version: '3',
      storageClassName: 'nfs',
      subdir: 'b',
      mountPermissions: '0',
    },
    secondaryFqdn: '*.example.org',
    wildcardIssuer: 'vault-pki',
  },
};

/** A cluster that meets every need. */
const CLUSTER = {
  clusterType: 'kind',
  network: {
    key: '10.31.103',
    lbRange: { start: '172.18.0.10', stop: '172.18.0.20' },
  },
};

const withOn = (ids, spec = CLUSTER) =>
  registration(
    ids.reduce(
      (result, id) => set(result, `platform.${id}`, true),
      structuredClone(spec),
    ),
  );

/** The metadata that the operator gives the Argo CD Secret. It never removes a key. */
function secretOf({ spec }, before = { labels: {}, annotations: {} }) {
  const address = spec.networkKey && !spec.skipReservation && '10.31.103.7';
  return {
    labels: {
      ...before.labels,
      ...(address && { [`${CB}/allocation-ip`]: address }),
      [`${CB}/cluster-type`]: spec.clusterType,
      ...spec.labels,
    },
    annotations: {
      ...before.annotations,
      ...spec.annotations,
      [`${CB}/cluster-name`]: spec.clusterName,
      ...(address && { [`${CB}/ip`]: address }),
      ...(address &&
        spec.createDNS && { [`${CB}/fqdn`]: '*.edge.example.org' }),
      ...(spec.lbRange && {
        [`${CB}/lb-range-start`]: spec.lbRange.start,
        [`${CB}/lb-range-stop`]: spec.lbRange.stop,
      }),
    },
  };
}

function selects({ matchLabels, matchExpressions }, labels) {
  const operators = {
    Exists: ({ key }) => key in labels,
    NotIn: ({ key, values }) => !values.includes(labels[key]),
  };
  return (
    Object.entries(matchLabels).every(
      ([key, value]) => labels[key] === value,
    ) &&
    matchExpressions.every(expression =>
      operators[expression.operator](expression),
    )
  );
}

const fileOf = ({ path }) =>
  path.replace(/^platforms\/(\w+)\/.*appset-(.*)\.yaml$/, '$1/$2');
const filesOf = ids =>
  ids
    .flatMap(id => FILES[id].map(file => `${id.split('.')[0]}/${file}`))
    .sort();
const unmetBy = ({ labels, annotations }, { labelsUsed, annotationsUsed }) => [
  ...labelsUsed.filter(key => !labels[key]),
  ...annotationsUsed.filter(key => !annotations[key]),
];

(REFERENCE_DIR ? describe : describe.skip)(
  "upstream's ApplicationSets (needs REFERENCE_DIR)",
  () => {
    const compose = useComposition();
    // The reference is older than the others.
    const ids = DEFAULT_CATALOGUE.components
      .filter(each => each.reserved)
      .map(({ id }) => id);
    let sets;

    beforeAll(() => {
      const reference = JSON.parse(
        readFileSync(join(REFERENCE_DIR, 'platform-sets.json'), 'utf8'),
      );
      sets = Object.values(reference)
        .find(Array.isArray)
        .filter(({ path }) => path.startsWith('platforms/'));
    });

    const secretFor = async (
      xr,
      environment = ENVIRONMENT,
      before = undefined,
    ) =>
      secretOf(
        (await compose(xr, [environmentConfig(environment)])).manifest,
        before,
      );
    const selected = secret =>
      sets.filter(({ selector }) => selects(selector, secret.labels));
    const selectedFiles = secret =>
      [...new Set(selected(secret).map(fileOf))].sort();

    it('are all unselected by an empty registration', async () => {
      expect(selectedFiles(await secretFor(withOn([])))).toEqual([]);
    });

    it('all have a toggle, but for the pull request previews', async () => {
      const secret = await secretFor(withOn(ids));
      expect(selected(secret)).toEqual(
        sets.filter(({ path }) => !path.includes('pr-preview')),
      );
      expect(selected(secret).flatMap(each => unmetBy(secret, each))).toEqual([
        'kind-cluster-name',
      ]);
    });

    it.each(ids)(
      '%s selects its sets and no others, and deselects them',
      async id => {
        expect(selectedFiles(await secretFor(withOn([id])))).toEqual(
          filesOf([id]),
        );

        const others = ids.filter(other => other !== id);
        const everything = await secretFor(withOn(ids));
        expect(
          selectedFiles(
            await secretFor(withOn(others), ENVIRONMENT, everything),
          ),
        ).toEqual(filesOf(others));
      },
    );

    it.each(ids)(
      '%s is refused by the checks whenever its sets would lack a value',
      async id => {
        const token = {
          settings: {
            vault: { server: 'https://v', pkiPath: 'p', tokenSecret: 't' },
          },
        };
        const situations = [
          [CLUSTER, {}],
          [CLUSTER, token],
          [{ clusterType: 'kind' }, ENVIRONMENT],
          [{ network: { key: '10.31.103' } }, ENVIRONMENT],
          [
            {
              clusterType: 'kind',
              network: { key: '10.31.103', createDNS: false },
            },
            ENVIRONMENT,
          ],
        ];
        for (const [spec, environment] of situations) {
          const xr = withOn([id], spec);
          const secret = await secretFor(xr, environment);
          const lacking = selected(secret)
            .flatMap(each => unmetBy(secret, each))
            // The cluster CA reads the second name only if there is one.
            .filter(
              key =>
                !OPTIONAL.test(key) &&
                !(
                  id === 'network.certManagerClusterCa' &&
                  key.endsWith('-secondary')
                ),
            );
          const broken = lacking.length > 0 || selected(secret).length === 0;
          const refused = checkRegistration(
            resolveRegistration(xr, environment, DEFAULT_CATALOGUE),
          ).some(({ code }) =>
            ['component-needs', 'setting-missing'].includes(code),
          );
          expect({ spec, unnoticed: broken && !refused }).toEqual({
            spec,
            unnoticed: false,
          });
        }
      },
    );
  },
);
