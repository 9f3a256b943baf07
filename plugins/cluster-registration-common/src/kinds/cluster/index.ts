export * from './constants';
export { clusterSchema } from './generated/schema';
export type * from './generated/types';
export * from './clusterProfile';
