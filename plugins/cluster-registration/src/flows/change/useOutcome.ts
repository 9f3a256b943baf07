import {
  type PlannedChange,
  countOutcomes,
  describeImpact,
  formatChange,
  formatResourceRef,
  gather,
  seenIn,
  someNames,
} from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';
import { useState } from 'react';
import { useFormWrite } from '../../form/useFormWrite';
import {
  type ChangeFormProps,
  type ChangeValue,
  type Review,
  withoutReview,
} from './ChangeValue';

export type ShownChange = Pick<
  PlannedChange,
  'ref' | 'outcome' | 'changes' | 'consequences' | 'impact'
>;

export type Confirmation = {
  needed: boolean;
  given: boolean;
  give(given: boolean): void;
};

const MAX_LINES = 30;

function reviewOf(items: ShownChange[]): Review {
  const changed = items.filter(({ outcome }) => outcome === 'changed');
  const lines = (textsOf: (item: ShownChange) => string[]): string[] => {
    const all = gather(changed, textsOf).map(({ value, names }) =>
      names.length < changed.length ? `${value} (${someNames(names)})` : value,
    );
    const rest = all.length - MAX_LINES;
    return all.length
      ? [...all.slice(0, MAX_LINES), ...(rest > 0 ? [`and ${rest} more`] : [])]
      : ['Nothing'];
  };
  const applications = describeImpact(changed)
    .slice(0, MAX_LINES)
    .map(({ text }) => text);
  const effects = lines(({ consequences, changes, impact }) =>
    consequences.length || impact || !changes.length
      ? consequences.flatMap(({ message, command }) =>
          command ? [message, command] : [message],
        )
      : ['The portal knows of no effect beyond these fields'],
  );
  const names = someNames(items.map(({ ref }) => ref.name));
  return {
    selected: items.length > 1 ? `${names}: ${countOutcomes(items)}` : names,
    fields: lines(({ changes }) => changes.map(formatChange)),
    effects: [
      ...(applications.length &&
      !changed.some(({ consequences }) => consequences.length)
        ? []
        : effects),
      ...applications,
    ],
    next: changed.length
      ? 'A pull request makes this change. Nothing happens until it is merged.'
      : 'No pull request is opened.',
  };
}

/**
 * Keeps in the form's value what the person was shown: the values that are
 * replaced, the words for the review, and the confirmation of just these deletions.
 *
 * @param items - nothing while they are being worked out
 * @param previewDigest - that of the backend's plan, if it is the one on show
 */
export function useOutcome(
  items: ShownChange[] | undefined,
  previewDigest: string | undefined,
  { value, onChange }: ChangeFormProps,
): Confirmation {
  const losses = (items ?? [])
    .filter(({ outcome }) => outcome === 'changed')
    .flatMap(({ ref, consequences }) =>
      consequences
        .filter(({ severity }) => severity === 'destructive')
        .map(({ message }) => `${formatResourceRef(ref)} ${message}`),
    );
  const [accepted, setAccepted] = useState(new Set<string>());
  const given = losses.length > 0 && losses.every(loss => accepted.has(loss));

  useFormWrite(() => {
    const next: ChangeValue = {
      ...withoutReview(value),
      confirm: given || undefined,
      previewDigest,
      seen:
        items &&
        Object.fromEntries(
          items
            .filter(({ changes }) => changes.length > 0)
            .map(({ ref, changes }) => [
              formatResourceRef(ref),
              seenIn(changes),
            ]),
        ),
      ...(items && reviewOf(items)),
    };
    const same = (key: string): boolean =>
      JSON.stringify(next[key as keyof ChangeValue]) ===
      JSON.stringify(value[key as keyof ChangeValue]);
    if (!Object.keys({ ...value, ...next }).every(same)) {
      onChange(JSON.parse(JSON.stringify(next)));
    }
  });

  return {
    needed: losses.length > 0,
    given,
    give: yes => setAccepted(new Set(yes ? losses : [])),
  };
}
