export * from './components';
export * from './needs';
export * from './platforms';
export * from './reservedKeys';
export * from './settings';
export * from './types';
