export { AccessReview } from './AccessReview';
export { examineProxy } from './examineProxy';
export { SCHEMA_REVISION, judgeXrd } from './judgeXrd';
export {
  type GroupResource,
  READS,
  type Right,
  describeRights,
  howToRevoke,
  isDangerous,
  readsAnyOf,
} from './rights';
export { someOf } from './someOf';
export * from './types';
