import type { LiveResource } from '../../manifest/types';

/**
 * What a profile's code may look at beside the manifest.
 *
 * @alpha
 */
export type ProfileContext = {
  /** The live resources of {@link ProfileCode.related}. Absent when they are not known. */
  related?: LiveResource[];
};
