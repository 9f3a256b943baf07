export { checkImportable } from './checkRaw';
export * from './convertCluster';
export * from './findingsOfImport';
export * from './handOverOf';
export { acceptDifferences, acceptanceOf, fileDrift } from './notKept';
export { protectionFor } from './protection';
export * from './runningProfile';
export * from './secretMetadata';
export type * from './types';
