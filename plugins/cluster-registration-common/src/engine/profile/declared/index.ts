export * from './decommissionNotes';
export { fieldDefaults } from './fieldDefaults';
export { findSecrets, secretFields } from './findSecrets';
export * from './idleFields';
export * from './references';
export * from './missingCode';
export * from './withCode';
export * from './withoutSecrets';
