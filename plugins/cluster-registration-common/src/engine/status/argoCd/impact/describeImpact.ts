import sumBy from 'lodash/sumBy';
import uniq from 'lodash/uniq';
import { someNames } from '../../../findings/someNames';
import { describeUnread } from '../states';
import type { Impact, SetImpact, WorkloadFate } from './types';

export type ImpactLine = {
  about: 'removed' | 'created' | 'undecided' | 'updated' | 'kept' | 'unread';
  text: string;
};

/** One cluster's part in a request. */
export type Impacted = { ref: { name: string }; impact?: Impact };

const MOST_NAMED = 12;

export const FATE_WORDS: Record<WorkloadFate, string> = {
  deleted: 'the workloads are deleted',
  'partly-deleted': 'at least some of the workloads are deleted',
  left: 'the workloads are left running',
  unknown: 'whether the workloads go or stay is not known',
};

type Group = { first: SetImpact; entries: SetImpact[]; clusters: string[] };

/** One group for each set and what it does, over all clusters. */
function groupsOf(
  items: Impacted[],
  entriesOf: (impact: Impact) => SetImpact[],
): Group[] {
  const groups = new Map<string, Group>();
  for (const { ref, impact } of items) {
    for (const entry of impact ? entriesOf(impact) : []) {
      const key = [entry.set, entry.workloads, entry.may, entry.reason].join();
      const group = groups.get(key) ?? {
        first: entry,
        entries: [],
        clusters: [],
      };
      groups.set(key, group);
      group.entries.push(entry);
      group.clusters.push(ref.name);
    }
  }
  return [...groups.values()];
}

/** A set that is decided has one at least, even if its name is not known. */
function count(entries: SetImpact[]): string {
  const sum = sumBy(entries, ({ applications }) => applications.length || 1);
  const exact = entries.every(({ applications }) => applications.length);
  return `${exact ? '' : 'at least '}${sum} Application${sum === 1 ? '' : 's'}`;
}

function describeMay({ may = [], workloads }: SetImpact): string {
  const verbs = may.join(' or ');
  const fate = workloads ? ` If it removes one, ${FATE_WORDS[workloads]}.` : '';
  return verbs
    ? `may ${verbs} Applications.${fate}`
    : 'selects by nothing that changes.';
}

/** What Argo CD will do, in words: by name for one cluster, and summed for several. Removals come first. */
export function describeImpact(all: Impacted[]): ImpactLine[] {
  const items = all.filter(({ impact }) => impact);
  const several = all.length > 1;
  const where = ({ clusters }: Group): string =>
    several ? ` on ${someNames(clusters)}` : '';
  const what = (group: Group): string => {
    const { set, applications } = group.first;
    const named = !several && someNames(applications, MOST_NAMED);
    return `${named || count(group.entries)} (ApplicationSet ${set})${where(group)}`;
  };
  const lines = (
    about: ImpactLine['about'],
    entriesOf: (impact: Impact) => SetImpact[],
    textOf: (group: Group) => string,
  ): ImpactLine[] =>
    groupsOf(items, entriesOf).map(group => ({
      about,
      text: `${textOf(group)} ${group.first.reason ?? ''}`.trim(),
    }));

  const changes = [
    ...lines(
      'removed',
      ({ removed }) => removed,
      group =>
        `Removes ${what(group)}: ${FATE_WORDS[group.first.workloads ?? 'unknown']}.`,
    ),
    ...lines(
      'created',
      ({ created }) => created,
      group => `Creates ${what(group)}.`,
    ),
    ...lines(
      'undecided',
      ({ undecided }) => undecided,
      group =>
        `Undecided${where(group)}: the ApplicationSet ${group.first.set} ${describeMay(group.first)}`,
    ),
    ...lines(
      'updated',
      ({ kept }) => kept.filter(({ reason }) => reason),
      group =>
        `Keeps${group.first.may ? ', and may update,' : ''} ${what(group)}.`,
    ),
  ];
  const kept = items.flatMap(({ impact }) =>
    impact!.kept.filter(({ reason }) => !reason),
  );
  const unread = uniq(items.flatMap(({ impact }) => impact!.unread ?? []));
  const isRead = items.some(({ impact }) => !impact!.unread);
  const rest = changes.length
    ? kept.length > 0 && `Keeps ${count(kept)} besides.`
    : (isRead || kept.length > 0) &&
      `Creates and removes no Application${kept.length ? `, and keeps ${count(kept)}` : ''}.`;
  return [
    ...changes,
    ...(rest ? [{ about: 'kept' as const, text: rest }] : []),
    ...unread.map(cause => ({
      about: 'unread' as const,
      text:
        changes.length || rest
          ? `This may be out of date or incomplete, as ${describeUnread(cause)}.`
          : `Which Applications are created or removed is not known, as ${describeUnread(cause)}.`,
    })),
  ];
}
