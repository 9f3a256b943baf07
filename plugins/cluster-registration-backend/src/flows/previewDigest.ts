import { difference } from 'lodash';

/** In parts, so that a run which opened only some of its pull requests can be repeated. */
export function previewDigestOf(digests: string[]): string {
  return digests.join('.') || 'none';
}

/** Whether the preview showed all that these digests stand for. A request need not name a preview. */
export function matchesPreview(
  digests: string[],
  previewDigest: string | undefined,
): boolean {
  return difference(digests, previewDigest?.split('.') ?? digests).length === 0;
}
