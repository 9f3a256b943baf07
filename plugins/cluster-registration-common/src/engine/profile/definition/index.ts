export * from './buildProfile';
export * from './checkReferences';
export * from './parseDefinition';
export * from './ProfileDefinition';
export * from './ProfileError';
export { schemaAt } from '../../schema/schemaAt';
export * from './findDefinition';
export * from './rbacFor';
export * from './draftDefinition';
