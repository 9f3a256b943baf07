export * from './api';
export {
  OUTCOME_WORDS,
  countOutcomes,
  formatChange,
  gather,
  someNames,
} from './describeChanges';
export { draftChange } from './draftChange';
export {
  type PatchField,
  fieldsOfPatch,
  patchOfFields,
  valueAt,
} from './fields';
export * from './fieldSchema';
export * from './lockedFields';
export { seenIn } from './otherEdits';
export * from './planChange';
export * from './planWave';
export * from './types';
export * from './unifiedDiff';
export * from './valueOfText';
