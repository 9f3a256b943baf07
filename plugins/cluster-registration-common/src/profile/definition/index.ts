export * from './buildProfile';
export * from './checkReferences';
export * from './parseDefinition';
export * from './ProfileDefinition';
export * from './ProfileError';
export { schemaAt } from './schemaAt';
export * from './findDefinition';
export * from './rbacFor';
export * from './draftDefinition';
