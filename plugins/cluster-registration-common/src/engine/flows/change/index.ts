export {
  OUTCOME_WORDS,
  countOutcomes,
  formatChange,
  gather,
} from './describeChanges';
export { draftChange } from './draftChange';
export * from './draftFileChange';
export * from './fieldSchema';
export { fieldAt } from './itemFields';
export * from './lockedFields';
export { mergeLists } from './mergeLists';
export { checkSeen, seenIn, unseen } from './otherEdits';
export * from './planChange';
export * from './planWave';
export { applyChange, resolveItems } from './resolveItems';
export * from './types';
export * from './unifiedDiff';
export * from './valueOfText';
