export { AccessReview } from './AccessReview';
export * from './DoctorResult';
export { examineProxy } from './examineProxy';
export {
  type GroupResource,
  READS,
  type Right,
  describeRights,
  howToRevoke,
  isDangerous,
  readsAnyOf,
} from './rights';
export * from './types';
