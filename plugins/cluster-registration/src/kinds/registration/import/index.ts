export { NamesField as ImportNamesField } from './NamesField';
export * from './placementFields';
export { PreviewField as ImportPreviewField } from './PreviewField';
export { SecretsField as ImportSecretsField } from './SecretsField';
export { ShownField as ImportShownField } from './ShownField';
export { validateImport, validateImportNames } from './validators';
