/**
 * Scaffolder actions that register clusters by pull request.
 *
 * @packageDocumentation
 */

export { createChangeAction } from './actions/createChangeAction';
export { createRegistrationAction } from './actions/createRegistrationAction';
export { scaffolderModuleClusterRegistration as default } from './module';
