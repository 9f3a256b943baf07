import countBy from 'lodash/countBy';
import uniq from 'lodash/uniq';
import type { FoundComponent } from './findComponents';
import type { Switch } from './findSwitches';
import { subjectOf, takeId, titleOf, wordsOf } from './words';

export type DraftGroup = { id: string; title: string; umbrella?: Switch };

export type DraftComponent = FoundComponent & {
  id: string;
  key: string;
  group: DraftGroup;
};

/** With more, the folders are no grouping that a form should show. */
const MAX_FOLDERS = 12;

/** Names the components, and groups them by their umbrella, or else by their folder. */
export function draftGroups(found: FoundComponent[]): DraftComponent[] {
  const umbrellas = uniq(found.flatMap(({ umbrella }) => umbrella ?? []));
  const umbrellaOf = ({ own, umbrella }: FoundComponent): Switch | undefined =>
    umbrella ??
    umbrellas.find(({ label }) => own.label.startsWith(`${label}/`));
  const folderOf = ({ routes }: FoundComponent): string =>
    routes[0].set.folder ?? '';
  const loose = found.filter(each => !umbrellaOf(each));
  const folders = Object.entries(countBy(loose, folderOf))
    .filter(([folder, count]) => count > 1 && wordsOf(folder).length > 0)
    .filter(([, count]) => count < loose.length)
    .map(([folder]) => folder);
  const kept = folders.length > MAX_FOLDERS ? [] : folders;
  const rest = umbrellas.length || kept.length ? 'other' : 'components';

  const groupIds = new Set<string>();
  const groups = new Map<Switch | string, [DraftGroup, Set<string>]>();
  // Those with an umbrella come first, and get the plainest ids.
  return [...found.filter(umbrellaOf), ...loose].map(component => {
    const umbrella = umbrellaOf(component);
    const folder = kept.find(each => each === folderOf(component)) ?? rest;
    const words = umbrella ? subjectOf(umbrella.label) : wordsOf(folder);
    const [group, keys] = groups.get(umbrella ?? folder) ?? [
      { id: takeId(words, groupIds), title: titleOf(words), umbrella },
      new Set<string>(),
    ];
    groups.set(umbrella ?? folder, [group, keys]);
    const key = takeId(subjectOf(component.own.label), keys);
    return { ...component, id: `${group.id}.${key}`, key, group };
  });
}
