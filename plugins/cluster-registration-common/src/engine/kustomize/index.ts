export { checkKustomizedEdit } from './checkBuilds';
export { foldEntries } from './foldEntries';
export * from './kustomization';
export * from './Kustomizations';
export { folderOf } from './paths';
export * from './withoutResources';
