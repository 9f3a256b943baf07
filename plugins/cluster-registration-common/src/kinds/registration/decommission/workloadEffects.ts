import difference from 'lodash/difference';
import groupBy from 'lodash/groupBy';
import union from 'lodash/union';
import xor from 'lodash/xor';
import type { PlatformComponent } from '../../../engine/components/Catalogue';
import { isSelectedBy } from '../../../engine/components/labels';
import type { ComposedRegistration } from './types';

const NONE_ON =
  'No platform component is on. Any that was switched off earlier stays off: Argo CD deletes it, or stops managing it.';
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
function selected({
  enabled,
  composed,
  components: { catalogue },
}: ComposedRegistration): PlatformComponent[] {
  if (!composed) {
    return enabled;
  }
  const { labels = {} } = composed.spec;
  return catalogue.components.filter(each => isSelectedBy(each, labels));
}

function orNoneOn(sentences: string[], own: string): string {
  return [...(sentences.length ? sentences : [NONE_ON]), own].join(' ');
}

export function workloadsIfKept(registration: ComposedRegistration): string {
  const on = selected(registration);
  // Without an XR, nothing is on its way to the labels.
  const unsettled = registration.manifest.status
    ? xor(on, registration.enabled)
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
  registration: ComposedRegistration,
): string {
  const {
    deleted = [],
    'left-running': left = [],
    unknown = [],
  } = groupBy(
    union(registration.enabled, selected(registration)),
    ({ id, whenSwitchedOff }) =>
      registration.whenSwitchedOff?.[id] ?? whenSwitchedOff,
  );
  return orNoneOn(
    [
      ...about(deleted, titles => `Argo CD deletes ${titles}.`),
      ...about(unknown, titles => `Argo CD may delete ${titles}.`),
      ...about(left, titles => `Left running, unmanaged: ${titles}.`),
    ],
    CUT_OFF,
  );
}

/** For a cluster that loses its Secret with its components still on. */
export function workloadsIfCutOff(registration: ComposedRegistration): string {
  return orNoneOn(
    about(
      selected(registration),
      titles =>
        `Not switched off first, so Argo CD can neither manage nor remove them: ${titles}.`,
    ),
    CUT_OFF,
  );
}
