export * from './registration';
export type { Finding } from './findings/Finding';
export * from './findings/fieldPath';
export * from './manifest/types';
export * from './schema/Schema';
