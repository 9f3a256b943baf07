export * from './constants';
export { rancherClusterSchema } from './generated/schema';
export type * from './generated/types';
export * from './rancherClusterProfile';
export * from './rancherEnvironment';
