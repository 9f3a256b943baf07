/**
 * Scaffolder actions that register clusters by pull request.
 *
 * @packageDocumentation
 */

export { createChangeAction } from './actions/createChangeAction';
export { createImportAction } from './actions/createImportAction';
export { createDecommissionAction } from './actions/createDecommissionAction';
export { createRegistrationAction } from './actions/createRegistrationAction';
export { scaffolderModuleClusterRegistration as default } from './module';
