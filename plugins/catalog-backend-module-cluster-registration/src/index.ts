/**
 * Puts proposed, merged and live clusters into the catalog.
 *
 * @packageDocumentation
 */

export { catalogModuleClusterRegistration as default } from './module';
