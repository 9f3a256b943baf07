import {
  BUILT_IN_PROFILES,
  ENVIRONMENT_LABEL,
  RegistrationClient,
  acceptDifferences,
  applyMergePatch,
  convertCluster,
  draftChange,
  draftRequest,
  parseResourceRef,
  planChange,
  planDecommission,
  planWave,
  readYaml,
  unifiedDiff,
  writeYaml,
} from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';

export function readFromCheckout(path: string) {
  const text = readFileSync(join(__dirname, '../../../..', path), 'utf8');
  return readYaml(text).documents[0].value;
}

const [{ presets }] =
  readFromCheckout('app-config.yaml').clusterRegistration.profiles;

const NAMESPACE = 'team-payments';
const OWNER = 'group:default/payments';

const target = {
  id: 'fleet',
  title: 'Fleet',
  pathTemplate: 'clusters/{namespace}/{name}.yaml',
  grants: ['payments', 'platform'].map(team => ({
    owner: `group:default/${team}`,
    namespaces: [`team-${team}`],
    secrets: [`argocd/${team}-*`],
    privileged: team === 'platform',
  })),
  privilegedLabels: [],
  reservedSecrets: [],
};

const environment = {
  apiVersion: 'apiextensions.crossplane.io/v1beta1',
  kind: 'EnvironmentConfig',
  metadata: { name: 'default', labels: { [ENVIRONMENT_LABEL]: 'default' } },
  data: {
    network: { key: '10.31.103' },
    labels: { env: 'dev' },
    rancher: {
      kubernetesVersions: ['v1.33.5+rke2r1', 'v1.33.5+k3s1'],
      vsphere: {
        cloudCredential: 'cattle-global-data:vsphere',
        datacenter: '/dc1',
        datastore: '/dc1/datastore/kubernetes',
        network: '/dc1/network/nodes',
        template: '/dc1/vm/ubuntu',
      },
    },
  },
};

/** Answers the forms' calls from manifests in memory, with the functions that the real backend uses. */
export class FakeBackend {
  /** The sandbox's presets come after the built-in one. */
  readonly profiles = BUILT_IN_PROFILES.map(profile =>
    profile.id === 'cluster-registration'
      ? { ...profile, presets: [...profile.presets, ...presets] }
      : profile,
  );
  readonly related: object[] = [environment];
  /** The ClusterbookClusters that can be imported, by name. */
  readonly unmanaged = new Map<string, object>();
  /** The body of each request. */
  readonly received: string[] = [];
  /** Further targets by id, each with its own release of the profile. */
  readonly otherTargets = new Map<string, object>();
  down = false;
  private readonly manifests = new Map<string, object>();

  readonly client = new RegistrationClient(async (path, { body }) => {
    if (this.down) {
      throw new Error('Failed to fetch');
    }
    this.received.push(body ?? '');
    const url = new URL(path, 'http://localhost');
    const answer = JSON.stringify(this.answer(url, body && JSON.parse(body)));
    return { ok: true, json: async () => JSON.parse(answer) };
  });

  /** Puts a running resource of the payments team in Git, and returns its reference. */
  commit(profile: string, name: string, spec: object, metadata = {}): string {
    const { group, version, kind } = this.contextOf(profile).profile.type;
    const resource = `fleet/${profile}/${NAMESPACE}/${name}`;
    const annotations = { 'backstage.io/owner': OWNER };
    this.manifests.set(resource, {
      apiVersion: `${group}/${version}`,
      kind,
      metadata: { name, namespace: NAMESPACE, annotations, ...metadata },
      spec,
    });
    return resource;
  }

  private answer({ pathname, searchParams }: URL, body) {
    const [, route, ...rest] = pathname.split('/');
    const resource = rest.join('/');
    switch (body ? pathname : route) {
      case 'form': {
        const { profile, related } = this.contextOf(
          searchParams.get('profile'),
        );
        const others = [...this.otherTargets].map(([id, own]) => ({
          ...target,
          id,
          title: id,
          related,
          profile: own,
        }));
        return { profile, targets: [{ ...target, related }, ...others] };
      }
      case '/requests/plans':
        return draftRequest(body, this.contextOf(body.profile, body.target));
      case 'resources':
        return { items: this.rows(searchParams.get('search') ?? '') };
      case 'changes':
        return { ...this.open(resource), target, related: this.related };
      case '/changes/plans':
        return this.planChanges(body);
      case 'decommissions':
        return this.planDecommission(resource);
      case 'imports':
        return { targets: [this.listUnmanaged()] };
      case '/imports/plans':
        return this.planImport(body);
      default:
        throw new Error(`The fake backend does not serve ${pathname}.`);
    }
  }

  private contextOf(id, targetId?) {
    const profile =
      this.otherTargets.get(targetId) ??
      this.profiles.find(each => each.id === (id || 'cluster-registration'));
    return { profile, target, related: this.related };
  }

  private open(resource: string) {
    const ref = parseResourceRef(resource);
    const manifest = this.manifests.get(resource);
    return {
      subject: { ref, manifest, live: manifest, owners: [OWNER] },
      file: { path: `clusters/${NAMESPACE}/${ref.name}.yaml` },
    };
  }

  private rows(search: string) {
    return [...this.manifests.keys()]
      .filter(resource => resource.includes(search))
      .map(resource => this.open(resource))
      .map(({ subject: { ref }, file }) => ({
        ref,
        file,
        may: { change: true, decommission: true },
      }));
  }

  private planChanges(request) {
    const { resources = [...this.manifests.keys()], patch = {} } = request;
    const diffs = [];
    const planned = resources.map(resource => {
      const { subject, file } = this.open(resource);
      const context = this.contextOf(subject.ref.profile);
      const draft = draftChange(subject, patch, context);
      const [before, after] = [{}, draft.patch].map(each =>
        writeYaml(applyMergePatch(subject.manifest, each)),
      );
      if (before !== after) {
        const diff = unifiedDiff(file.path, before, after);
        diffs.push({ target: target.id, path: file.path, diff });
      }
      return planChange(draft, {
        subject,
        patch,
        schema: context.profile.schema,
        seen: request.seen?.[resource],
        proposals: [],
        status: () => ({ summary: { phase: 'Ready', label: 'Ready' } }),
        componentsOf: () => [],
      });
    });
    return { ...planWave(planned, request), diffs, previewDigest: 'digest' };
  }

  private planDecommission(resource: string) {
    const { ref, manifest } = this.open(resource).subject;
    const { profile, related } = this.contextOf(ref.profile);
    const state = { ref, merged: manifest, live: manifest, related };
    const plan = planDecommission({ ...state, pullRequests: [] }, profile, []);
    const modes = plan.modes.map(mode => ({
      ...mode,
      previewDigest: `digest of ${mode.id}`,
    }));
    return { ...plan, modes };
  }

  private listUnmanaged() {
    const clusters = [...this.unmanaged.keys()].map(name => ({
      name,
      files: [{ path: `legacy/${name}.yaml` }],
      handOver: { step: 'protect', turn: 'portal' },
    }));
    const owners = [{ owner: OWNER, namespaces: [NAMESPACE] }];
    return { id: target.id, title: target.title, owners, clusters };
  }

  private planImport({ names, accept = [], ...options }) {
    const items = names.map(name => {
      const { manifest, findings } = convertCluster(this.unmanaged.get(name), {
        ...options,
        related: this.related,
      });
      return {
        name,
        handOver: { step: 'protect', turn: 'portal', text: 'Protect it.' },
        file: { path: `${name}.yaml`, content: writeYaml(manifest) },
        findings: acceptDifferences(name, findings, accept),
      };
    });
    return { items, previewDigest: `digest of ${names}` };
  }
}
