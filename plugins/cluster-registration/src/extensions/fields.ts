export * from '../flows/decommission/ConfirmField';
export * from '../flows/decommission/EffectsField';
export * from '../flows/decommission/ModeField';
export * from '../flows/decommission/ResourceField';
export * from '../flows/decommission/validateDecommission';
export { ChangeField } from '../flows/change/ChangeField';
export { ResourcesField } from '../flows/change/ResourcesField';
export { validateChange } from '../flows/change/validateChange';
export * from '../kinds/registration/import';
export { DescriptionField } from '../form/fields/DescriptionField';
export { NameField } from '../form/fields/NameField';
export {
  NamespaceField,
  OwnerField,
  TargetField,
} from '../form/fields/placementFields';
export { PresetField } from '../form/fields/PresetField';
export { ProfileField } from '../form/fields/ProfileField';
export { SpecField } from '../form/fields/SpecField';
export { SummaryField } from '../form/fields/SummaryField';
export { validateIdentity, validateRequest } from '../form/fields/validators';
