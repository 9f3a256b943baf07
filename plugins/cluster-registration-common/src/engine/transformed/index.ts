export * from './asApplied';
export * from './checkNewFile';
export * from './despiteUnknown';
export { SKIP_MARKER } from './markers';
export { HELM, placeholdersIn } from './placeholdersIn';
export * from './resolveWith';
export * from './types';
export { withValuesFrom } from './withValuesFrom';
