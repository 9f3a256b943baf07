/**
 * Scaffolder actions that register clusters by pull request.
 *
 * @packageDocumentation
 */

export { scaffolderModuleClusterRegistration as default } from './module';
