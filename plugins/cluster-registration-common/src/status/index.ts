export * from './DiagnosisRule';
export * from './differingFields';
export * from './Evidence';
export * from './summarize';
export * from './timeline';
export * from './types';
