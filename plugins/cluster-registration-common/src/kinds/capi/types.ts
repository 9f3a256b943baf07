import type { JsonValue } from '@backstage/types';
import type { LiveResource, Metadata } from '../../engine/manifest/types';
import type { Schema } from '../../engine/schema/Schema';

// Only the parts of Cluster API's v1beta2 that we read.

export type TopologyVariable = { name: string; value: JsonValue };

type WorkerKind = 'machineDeployments' | 'machinePools';

type Overriding = { variables?: { overrides?: TopologyVariable[] } };

export type Topology = {
  classRef?: { name?: string; namespace?: string };
  version?: string;
  variables?: TopologyVariable[];
  controlPlane?: Overriding;
  workers?: Partial<Record<WorkerKind, ({ class: string } & Overriding)[]>>;
};

export type CapiCluster = LiveResource & {
  spec?: {
    topology?: Topology;
    clusterNetwork?: Partial<
      Record<'pods' | 'services', { cidrBlocks: string[] }>
    >;
  };
  status?: {
    initialization?: { controlPlaneInitialized?: boolean };
    controlPlane?: { upgradePlan?: JsonValue[] };
    workers?: { upgradePlan?: JsonValue[] };
  };
};

export type ClusterClass = {
  metadata: Metadata;
  spec?: {
    kubernetesVersions?: string[];
    upgrade?: { external?: { generateUpgradePlanExtension?: string } };
    workers?: Partial<Record<WorkerKind, { class: string }[]>>;
  };
  status?: {
    conditions?: { type: string; status: string }[];
    variables?: {
      name: string;
      definitionsConflict?: boolean;
      definitions: { required: boolean; schema: { openAPIV3Schema: Schema } }[];
    }[];
  };
};

export type ExtensionConfig = {
  metadata: Metadata;
  spec?: {
    namespaceSelector?: {
      matchLabels?: Record<string, string>;
      matchExpressions?: { key: string; operator: string; values?: string[] }[];
    };
  };
  status?: { handlers?: { name: string; requestHook: { hook: string } }[] };
};
