export { COMPONENTS } from './components';
export * from './needs';
export { PLATFORMS } from './platforms';
export * from './reservedKeys';
export { COMPONENT_SETTINGS } from './settings';
export type * from './types';
