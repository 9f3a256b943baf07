import {
  type FleetEntry,
  type LiveResource,
  type Manifest,
  type MergedFile,
  type Profile,
  despiteUnknown,
  formatErrors,
  serverFindings,
} from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';
import type { TargetProfile } from '../../registry/Registry';

// A list asks this of the whole fleet, and few entries change between two lists.
const rejections = new WeakMap<
  Manifest,
  { live?: LiveResource; profile: Profile; text: string }
>();

/** The GitOps tool reports a refused file only to itself, so we work out what it was told. */
export function rejectionOf(
  {
    ref,
    merged,
    live,
  }: Pick<FleetEntry, 'ref' | 'live'> & {
    merged?: Pick<MergedFile, 'manifest' | 'fault' | 'transformed'>;
  },
  { profile: served }: TargetProfile,
): string | undefined {
  if (!merged || merged.fault || merged.transformed?.opaque) {
    return undefined;
  }
  let known = rejections.get(merged.manifest);
  const profile = served.byTarget?.[ref.target] ?? served;
  if (!known || known.live !== live || known.profile !== profile) {
    const text = formatErrors(
      despiteUnknown(merged.manifest, merged.transformed?.unknown ?? [], each =>
        serverFindings(each, profile, live),
      ),
    );
    known = { live, profile, text };
    rejections.set(merged.manifest, known);
  }
  return known.text || undefined;
}
