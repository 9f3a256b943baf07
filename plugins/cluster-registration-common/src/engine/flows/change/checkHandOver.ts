import type { Finding } from '../../findings/Finding';
import { errorAt, quote, warningAt } from '../../findings/findings';
import { OWNER_PATH, ownerIn } from '../../manifest/owner';
import type { Manifest } from '../../manifest/types';
import type { Consequence } from '../../profile/hooks/Consequence';
import type { ChangeSubject } from './types';

/** A resource stays in its namespace, so its next owner must be able to use that. */
export function checkHandOver(
  { ref, manifest, owners }: ChangeSubject,
  next: Manifest,
): { findings: Finding[]; consequences: Consequence[] } {
  const [from, to] = [ownerIn(manifest), ownerIn(next)];
  if (from === to) {
    return { findings: [], consequences: [] };
  }
  if (to && owners.includes(to)) {
    const message = from
      ? `${to} takes over from ${from}, and decides from then on what happens to it.`
      : `${to} becomes its owner.`;
    return {
      findings: [],
      consequences: [warningAt(OWNER_PATH, 'handed-over', message)],
    };
  }
  const place = ref.namespace
    ? `the namespace ${quote(ref.namespace)}, which cannot change`
    : 'this target';
  const finding = errorAt(
    OWNER_PATH,
    to ? 'not-allowed' : 'missing-field',
    to ? `${quote(to)} may not use ${place}.` : 'An owner is required.',
    `Choose from: ${owners.join(', ')}. The platform team can give others access.`,
  );
  return { findings: [finding], consequences: [] };
}
