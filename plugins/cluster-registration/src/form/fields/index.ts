export { DescriptionField } from './DescriptionField';
export { NameField } from './NameField';
export { NamespaceField, OwnerField, TargetField } from './placementFields';
export { PresetField } from './PresetField';
export { SpecField } from './SpecField';
export { SummaryField } from './SummaryField';
export { validateIdentity, validateRequest } from './validators';
