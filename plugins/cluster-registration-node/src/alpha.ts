/**
 * The extension points of the cluster registration backend.
 *
 * @packageDocumentation
 */

export * from './profilesExtensionPoint';
