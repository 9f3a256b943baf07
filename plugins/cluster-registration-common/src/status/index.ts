export * from './DiagnosisRule';
export * from './differingFields';
export * from './editsConflict';
export * from './Evidence';
export { conditionsOf } from './healthOf';
export * from './shownPhase';
export * from './summarize';
export * from './timeline';
export * from './types';
