export { AccessReview } from './AccessReview';
export { examineProxy } from './examineProxy';
export { SCHEMA_REVISION, judgeXrd } from './judgeXrd';
export { type Right, howToRevoke } from './rights';
export * from './types';
