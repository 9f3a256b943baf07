import ipaddr from 'ipaddr.js';
import type { Finding } from '../../engine/findings/Finding';
import {
  errorAt,
  infoAt,
  quote,
  suggest,
} from '../../engine/findings/findings';
import type { LiveResource } from '../../engine/manifest/types';
import { isTrue } from '../../engine/status/healthOf';
import { checkVariables } from './checkVariables';
import { checkVersion } from './checkVersion';
import { findClusterClass, variablesSchema } from './clusterClasses';
import type { CapiCluster, ClusterClass, Topology } from './types';

const TOPOLOGY = 'spec.topology';
const CLASS = `${TOPOLOGY}.classRef.name`;

function checkNetwork({ spec }: CapiCluster): Finding[] {
  const isCidr = (text: string): boolean =>
    ipaddr.IPv4.isValidCIDRFourPartDecimal(text) ||
    ipaddr.IPv6.isValidCIDR(text);
  return (['pods', 'services'] as const).flatMap(part =>
    (spec?.clusterNetwork?.[part]?.cidrBlocks ?? []).flatMap((block, index) =>
      isCidr(block)
        ? []
        : errorAt(
            `spec.clusterNetwork.${part}.cidrBlocks[${index}]`,
            'invalid-value',
            `${quote(block)} is not a CIDR block.`,
            'Write it like 10.128.0.0/12.',
          ),
    ),
  );
}

function checkAgainstClass(
  topology: Topology,
  clusterClass: ClusterClass,
  previous: Topology | undefined,
): Finding[] {
  const { spec, status } = clusterClass;
  const conflict = status?.variables?.find(each => each.definitionsConflict);
  if (conflict) {
    return [
      errorAt(
        CLASS,
        'broken-class',
        `The class defines the variable ${quote(conflict.name)} in ways that conflict.`,
        'Ask its owner to mend it.',
      ),
    ];
  }
  const schema = variablesSchema(clusterClass);
  const overrides = (path: string, part: Topology['controlPlane']): Finding[] =>
    checkVariables(
      `${path}.variables.overrides`,
      part?.variables?.overrides ?? [],
      { ...schema, required: [] },
    );
  const workers = (['machineDeployments', 'machinePools'] as const).flatMap(
    kind => {
      const known = (spec?.workers?.[kind] ?? []).map(each => each.class);
      return (topology.workers?.[kind] ?? []).map((worker, index) => ({
        worker,
        known,
        path: `${TOPOLOGY}.workers.${kind}[${index}]`,
      }));
    },
  );
  const unknownWorkers = workers
    .filter(({ worker, known }) => !known.includes(worker.class))
    .map(({ worker, known, path }) =>
      errorAt(
        `${path}.class`,
        'missing-reference',
        `The class has no such workers as ${quote(worker.class)}.`,
        suggest(worker.class, known),
      ),
    );
  if (!isTrue(clusterClass, 'VariablesReady')) {
    return [
      ...unknownWorkers,
      notChecked(
        'the variables, as Cluster API has yet to work out those of the class',
      ),
    ];
  }
  return [
    ...unknownWorkers,
    ...checkVariables(
      `${TOPOLOGY}.variables`,
      topology.variables ?? [],
      schema,
      previous && (previous.variables ?? []),
    ),
    ...overrides(`${TOPOLOGY}.controlPlane`, topology.controlPlane),
    ...workers.flatMap(({ worker, path }) => overrides(path, worker)),
  ];
}

function notChecked(what: string): Finding {
  return infoAt(CLASS, 'not-checked', `Not checked: ${what}.`);
}

/** What Cluster API's webhook would say of a Cluster. */
export function checkCapiCluster(
  cluster: CapiCluster,
  previous: CapiCluster | undefined,
  related: LiveResource[] | undefined,
): Finding[] {
  const [topology, before]: (Topology | undefined)[] = [
    cluster.spec?.topology,
    previous?.spec?.topology,
  ];
  const network = checkNetwork(cluster);
  if (!topology?.classRef) {
    const message = 'A cluster that was made from a class keeps its topology.';
    return before && !topology
      ? [...network, errorAt(TOPOLOGY, 'immutable', message)]
      : network;
  }
  const clusterClass =
    related && findClusterClass(topology, cluster.metadata.namespace, related);
  const findings = [
    ...network,
    ...checkVersion(topology.version ?? '', previous, clusterClass),
  ];
  if (clusterClass) {
    return [...findings, ...checkAgainstClass(topology, clusterClass, before)];
  }
  if (!related) {
    return [
      ...findings,
      notChecked(
        'the variables, the workers and how far the version may rise, which depend on the class',
      ),
    ];
  }
  const { name, namespace = cluster.metadata.namespace } = topology.classRef;
  const missing = errorAt(
    CLASS,
    'missing-reference',
    `There is no ClusterClass ${quote(name)} in ${namespace}.`,
    'Nothing is built until there is.',
  );
  // A class and its first cluster can arrive together.
  return [
    ...findings,
    previous ? missing : { ...missing, severity: 'warning' },
  ];
}
