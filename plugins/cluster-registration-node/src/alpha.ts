/**
 * The extension points of the cluster registration backend.
 *
 * @packageDocumentation
 */

export type * from './GitHost';
export * from './gitHostsExtensionPoint';
export * from './profilesExtensionPoint';
