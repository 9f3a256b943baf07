export { COMPONENTS } from './components';
export { NEEDS } from './needs';
export { PLATFORMS } from './platforms';
export * from './reservedKeys';
export { COMPONENT_SETTINGS } from './settings';
export type * from './types';
