import {
  componentById,
  DEFAULT_CATALOGUE,
} from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';
import { kebabCase } from 'lodash';
import { KINDS } from '../kubernetes/kinds';
import type { ResourceRef } from '../kubernetes/types';

type Written = ResourceRef & Record<string, unknown>;

/** `direct` names the cluster, `server` its address, and a `parent` has a child that does. */
export type SetShape = 'direct' | 'server' | 'parent';

const OWN_CLUSTER = { server: 'https://kubernetes.default.svc' };

function cutOff(reason: string) {
  const message = `Failed to load live state: failed to get cluster info for "https://127.0.0.1:1": error synchronizing cache state : failed to get server version: ${reason}`;
  return {
    sync: 'Unknown',
    conditions: [{ type: 'ComparisonError', message }],
  };
}

function invalid(message: string) {
  const conditions = [{ type: 'InvalidSpecError', message }];
  return { sync: 'Unknown', health: 'Unknown', conditions };
}

/** As Argo CD 3.4 reports each. */
const STATES = {
  healthy: {},
  progressing: { health: 'Progressing' },
  degraded: { health: 'Degraded' },
  outOfSync: { sync: 'OutOfSync' },
  failed: {
    sync: 'OutOfSync',
    failure:
      'one or more objects failed to apply, reason: admission webhook "policy.example.org" denied the request',
  },
  unreachable: cutOff('dial tcp 127.0.0.1:1: connect: connection refused'),
  refused: cutOff('the server has asked for the client to provide credentials'),
  noProject: invalid('Application referencing project x which does not exist'),
  forbidden: invalid(
    "application destination server 'x' and namespace 'x' do not match any of the allowed destinations in project 'x'",
  ),
};

export type WrittenState = keyof typeof STATES;

type Reported = {
  sync?: string;
  health?: string;
  failure?: string;
  conditions?: object[];
};

function specOf(destination: object, version: string, env: string) {
  return {
    project: 'default',
    destination: { ...destination, namespace: 'default' },
    source: {
      repoURL: 'https://charts.example.org',
      chart: 'component',
      targetRevision: version,
      helm: { valuesObject: { env, password: 'helm-value-never-shown' } },
    },
  };
}

function application(
  metadata: Written['metadata'] & Record<string, unknown>,
  spec: ReturnType<typeof specOf>,
  { sync = 'Synced', health = 'Healthy', failure, conditions }: Reported,
  resources: object[] = [],
): Written {
  const { source, destination } = spec;
  const deployed = { source, revision: source.targetRevision };
  return {
    ...KINDS.application,
    metadata: { namespace: 'argocd', ...metadata },
    spec,
    status: {
      sync: {
        status: sync,
        revision: deployed.revision,
        comparedTo: { source, destination },
      },
      health: { status: health },
      conditions,
      resources,
      history: failure ? [] : [deployed],
      operationState: {
        phase: failure ? 'Failed' : 'Succeeded',
        message: failure ?? 'successfully synced (all tasks run)',
        syncResult: deployed,
      },
    },
  };
}

/** A component's ApplicationSet, for tests in which no Argo CD runs. Its template reads the label `env`. */
export function writtenSet(id: string, shape: SetShape = 'direct'): Written {
  const { label, umbrella, optIn } = componentById(DEFAULT_CATALOGUE, id)!;
  const above = umbrella && { [umbrella.label]: 'true' };
  const selector = optIn
    ? { matchLabels: { ...above, [label]: 'true' } }
    : {
        matchLabels: above,
        matchExpressions: [
          { key: label, operator: 'NotIn', values: ['false'] },
        ],
      };
  const destination = {
    direct: { name: '{{ .name }}' },
    server: { server: '{{ .server }}' },
    parent: OWN_CLUSTER,
  }[shape];
  return {
    ...KINDS.applicationSet,
    metadata: { name: kebabCase(id), namespace: 'argocd' },
    spec: {
      goTemplate: true,
      generators: [{ clusters: { selector } }],
      template: {
        metadata: { name: `${kebabCase(id)}-{{ .name }}` },
        spec: specOf(
          destination,
          '1.0.0',
          '{{ index .metadata.labels "env" }}',
        ),
      },
    },
  };
}

/**
 * What that set makes for a cluster, to be applied in this order. A parent is healthy
 * whatever its child's state. Pass the cluster's `env` label if it has one.
 */
export function writtenApplications(
  cluster: string,
  id: string,
  state: WrittenState = 'healthy',
  { shape = 'direct' as SetShape, version = '1.0.0', env = '' } = {},
): Written[] {
  const set = kebabCase(id);
  const name = `${set}-${cluster}`;
  const generated = {
    name,
    ownerReferences: [{ ...KINDS.applicationSet, name: set, uid: set }],
  };
  const destination =
    shape === 'server'
      ? { server: `https://${cluster}.invalid` }
      : { name: cluster };
  const spec = specOf(destination, version, env);
  if (shape !== 'parent') {
    return [application(generated, spec, STATES[state])];
  }
  const child = `${cluster}.${set}`;
  const annotations = {
    'argocd.argoproj.io/tracking-id': `${name}:argoproj.io/Application:argocd/${child}`,
  };
  return [
    application({ name: child, annotations }, spec, STATES[state]),
    application(generated, specOf(OWN_CLUSTER, '1.0.0', env), {}, [
      {
        group: 'argoproj.io',
        kind: 'Application',
        namespace: 'argocd',
        name: child,
      },
    ]),
  ];
}
