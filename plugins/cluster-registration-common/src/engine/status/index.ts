export * from './differingFields';
export * from './Evidence';
export { conditionsOf } from './healthOf';
export * from './shownPhase';
export * from './mergeBlockers';
export * from './summarize';
export * from './timeline';
export * from './types';
export * from './pullRequests';
