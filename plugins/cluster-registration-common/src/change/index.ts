export { draftChange } from './draftChange';
export {
  type PatchField,
  fieldsOfPatch,
  patchOfFields,
  valueAt,
} from './fields';
export * from './fieldSchema';
export * from './types';
