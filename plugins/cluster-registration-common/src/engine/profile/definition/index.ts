export * from './buildProfile';
export * from './checkReferences';
export * from './parseDefinition';
export * from './ProfileDefinition';
export * from './ProfileError';
export * from './findDefinition';
export * from './draftDefinition';
