export { checkVariableValues, variableValues } from './checkVariables';
export * from './clusterClasses';
export type { ClusterClass, Topology, TopologyVariable } from './types';
