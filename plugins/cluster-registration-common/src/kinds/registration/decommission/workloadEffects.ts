import difference from 'lodash/difference';
import partition from 'lodash/partition';
import union from 'lodash/union';
import xor from 'lodash/xor';
import { COMPONENTS, type PlatformComponent } from '../catalogue';
import { enabledComponents } from '../settings/enabledComponents';
import { togglesInEffect } from '../settings/togglesInEffect';
import type { LiveClusterbookCluster, LiveRegistration } from '../types';

const NONE_ON =
  'No platform component is on. Any that was switched off earlier stays off: Argo CD has deleted it, or no longer manages it.';
const CUT_OFF = 'Your own are not deleted, but Argo CD stops managing them.';

/** A sentence about some components, or nothing if there are none. */
function about(
  components: PlatformComponent[],
  sentence: (titles: string) => string,
): string[] {
  return components.length
    ? [sentence(components.map(({ title }) => title).join(', '))]
    : [];
}

/** Argo CD goes by the labels, which can lag behind the file, or be held back. */
function selected(
  { spec }: LiveRegistration,
  composed: LiveClusterbookCluster | undefined,
): PlatformComponent[] {
  if (!composed) {
    return enabledComponents(spec);
  }
  const toggles = togglesInEffect(composed.spec.labels ?? {});
  return COMPONENTS.filter(({ label }) => toggles[label] === 'true');
}

function orNoneOn(sentences: string[], own: string): string {
  return [...(sentences.length ? sentences : [NONE_ON]), own].join(' ');
}

export function workloadsIfKept(
  registration: LiveRegistration,
  composed: LiveClusterbookCluster | undefined,
): string {
  const on = selected(registration, composed);
  // Without an XR, nothing is on its way to the labels.
  const unsettled = registration.status
    ? xor(on, enabledComponents(registration.spec))
    : [];
  return orNoneOn(
    [
      ...about(
        difference(on, unsettled),
        titles => `Argo CD goes on managing ${titles}.`,
      ),
      ...about(
        unsettled,
        titles =>
          `A change to ${titles} has not reached Argo CD, and takes effect only if it does before the file goes.`,
      ),
    ],
    'Your own are not touched.',
  );
}

export function workloadsIfSwitchedOff(
  registration: LiveRegistration,
  composed: LiveClusterbookCluster | undefined,
): string {
  const [deleted, left] = partition(
    union(
      enabledComponents(registration.spec),
      selected(registration, composed),
    ),
    ({ whenSwitchedOff }) => whenSwitchedOff === 'deleted',
  );
  return orNoneOn(
    [
      ...about(deleted, titles => `Argo CD deletes ${titles}.`),
      ...about(left, titles => `Left running, unmanaged: ${titles}.`),
    ],
    CUT_OFF,
  );
}

/** For a cluster that loses its Secret with its components still on. */
export function workloadsIfCutOff(
  registration: LiveRegistration,
  composed: LiveClusterbookCluster | undefined,
): string {
  return orNoneOn(
    about(
      selected(registration, composed),
      titles =>
        `Not switched off first, so Argo CD can neither manage nor remove them: ${titles}.`,
    ),
    CUT_OFF,
  );
}
