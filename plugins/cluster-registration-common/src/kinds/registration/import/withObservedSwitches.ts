import omit from 'lodash/omit';
import pickBy from 'lodash/pickBy';
import sortBy from 'lodash/sortBy';
import type { Catalogue } from '../../../engine/components/Catalogue';
import { formatPath } from '../../../engine/findings/fieldPath';
import type { Finding } from '../../../engine/findings/Finding';
import { AUTO_PROJECT_LABEL } from '../catalogue/reservedKeys';
import { togglesInEffect } from '../settings/togglesInEffect';
import type { ClusterbookClusterSpec } from '../types';
import { differenceAt } from './notKept';
import type { ObservedSet } from './types';

type Labels = Record<string, string>;

type Switch = {
  title: string;
  label: string;
  /** The fewest labels that switch it on. */
  on: Labels;
  values: { on?: string; off?: string };
};

const labelled = (label: string, value?: string): Labels =>
  value === undefined ? {} : { [label]: value };

function switchesOf({ components }: Catalogue): Switch[] {
  return [
    {
      title: 'the Argo CD project',
      label: AUTO_PROJECT_LABEL,
      on: { [AUTO_PROJECT_LABEL]: 'true' },
      values: { on: 'true', off: 'false' },
    },
    ...components.map(({ title, label, values, optIn, umbrella, gates }) => ({
      title,
      label,
      values,
      on: {
        ...(umbrella && labelled(umbrella.label, umbrella.values.on)),
        ...(optIn && labelled(label, values.on)),
        ...Object.fromEntries(gates.map(gate => [gate, 'true'])),
      },
    })),
  ];
}

/** The sets that this switch, and no other label, lets in or keeps out. */
function setsOf(
  { label, on, values }: Switch,
  labels: Labels,
  sets: readonly ObservedSet[],
): ObservedSet[] {
  const given = (value?: string): Labels => ({
    ...omit({ ...labels, ...on }, [label]),
    ...labelled(label, value),
  });
  return sets.filter(
    ({ selects }) =>
      selects(given(values.on)) !== false &&
      selects(given(values.off)) === false,
  );
}

/**
 * Adds the older labels that the cluster's Applications give away, so that the registration keeps
 * what runs today. Each is a difference: an Application can also be missing for another reason.
 */
export function withObservedSwitches(
  spec: ClusterbookClusterSpec,
  sets: readonly ObservedSet[],
  catalogue: Catalogue,
): { spec: ClusterbookClusterSpec; findings: Finding[] } {
  const labels = { ...spec.labels };
  const observed = switchesOf(catalogue).map(each => {
    const own = setsOf(each, labels, sets);
    return { ...each, own, runs: own.some(({ generated }) => generated) };
  });
  const findings: Finding[] = [];
  // What runs comes first, as an older umbrella label switches on its whole group.
  for (const { title, label, on, values, own, runs } of sortBy(
    observed,
    each => !each.runs,
  )) {
    const isOn = (given: Labels): boolean =>
      togglesInEffect(given, catalogue)[label] === 'true';
    const older = pickBy(
      runs ? on : labelled(label, values.off),
      (_, key) => !Object.hasOwn(labels, key),
    );
    if (own.length === 0 || isOn({ ...labels, ...older }) !== runs) {
      continue;
    }
    if (isOn(labels) !== runs) {
      Object.assign(labels, older);
    }
    if (isOn(spec.labels ?? {}) !== runs) {
      findings.push(
        differenceAt(
          formatPath(['spec', 'labels', label]),
          runs
            ? `The resource’s labels switch ${title} off, but Argo CD has an Application for it. An older label on the Secret would explain that, so the registration keeps it on.`
            : `The resource’s labels switch ${title} on, but Argo CD has no Application for it. An older label on the Secret would explain that, so the registration keeps it off.`,
        ),
      );
    }
  }
  return { spec: { ...spec, labels }, findings };
}
