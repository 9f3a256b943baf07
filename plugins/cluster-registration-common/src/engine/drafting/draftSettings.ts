import { KubernetesValidatorFunctions as Kubernetes } from '@backstage/catalog-model';
import groupBy from 'lodash/groupBy';
import uniq from 'lodash/uniq';
import type { SettingEntry } from '../components/catalogueFileSchema';
import type { MetadataUse } from '../status/argoCd/sets/readUses';
import type { DraftComponent } from './draftGroups';
import { type Route, isDemanded } from './routesOf';
import { subjectOf, takeId, titleOf, wordsOf } from './words';

type Reading = MetadataUse & { key: string; by: DraftComponent };

/** The end of a key that says what the cluster is, rather than how to set up a component. */
const ABOUT_CLUSTER =
  /(^| )(cluster (name|id)|(account|vpc|subscription|tenant|project) id|region|env|environment)$/;

/** The keys of one map that the components' templates read, each with its readings. */
export function readingsOf(
  components: DraftComponent[],
  map: MetadataUse['map'],
): [key: string, readings: Reading[]][] {
  const all = components.flatMap(by =>
    by.routes
      .flatMap(({ set }) => set.installation.uses)
      .flatMap(({ key, ...use }) =>
        use.map === map && key && Kubernetes.isValidLabelKey(key)
          ? [{ ...use, key, by }]
          : [],
      ),
  );
  return Object.entries(groupBy(all, 'key'));
}

/** The keys that the platform seems to write for every cluster, as no sets could do without them. */
export function providedKeys(
  components: DraftComponent[],
  routes: Route[],
  map: MetadataUse['map'],
): string[] {
  const everywhere = routes
    .filter(({ conditions }) => !conditions.some(isDemanded))
    .filter(route => !components.some(each => each.routes.includes(route)))
    .flatMap(({ set }) => set.installation.uses)
    .filter(use => use.map === map && use.required)
    .map(({ key }) => key);
  return readingsOf(components, map).flatMap(([key, readings]) => {
    const needing = uniq(
      readings.flatMap(each => (each.required ? each.by : [])),
    );
    const words = wordsOf(key);
    const isAboutCluster =
      map === 'annotations' &&
      needing.length > 0 &&
      ABOUT_CLUSTER.test(words.join(' ')) &&
      // The region of one component's bucket is that component's.
      (needing.length > 1 || !isNamedAfter(words, needing[0]));
    const isCommon =
      needing.length >= 3 && needing.length * 2 >= components.length;
    return everywhere.includes(key) || isCommon || isAboutCluster ? key : [];
  });
}

function isNamedAfter(words: string[], { own }: DraftComponent): boolean {
  return subjectOf(own.label).every(word => words.includes(word));
}

/** A setting for each annotation that the components read. One that only one reads goes under its name. */
export function draftSettings(
  components: DraftComponent[],
  provided: string[],
): Record<string, SettingEntry> {
  const names = new Set<string>();
  const sections = new Map<DraftComponent, [string, Set<string>]>();
  const pathOf = (words: string[], readers: DraftComponent[]) => {
    if (readers.length > 1) {
      return { path: takeId(words, names), title: titleOf(words) };
    }
    const subject = subjectOf(readers[0].own.label);
    const [section, taken] = sections.get(readers[0]) ?? [
      takeId(subject, names),
      new Set<string>(),
    ];
    sections.set(readers[0], [section, taken]);
    const start = words.findIndex(word => !subject.includes(word));
    const own = words.slice(Math.max(start, 0));
    return { path: `${section}.${takeId(own, taken)}`, title: titleOf(own) };
  };

  return Object.fromEntries(
    readingsOf(components, 'annotations')
      .filter(([key]) => !provided.includes(key))
      .map(([annotation, readings]) => {
        const readers = uniq(readings.map(({ by }) => by));
        const needing = uniq(
          readings.flatMap(({ by, required }) => (required ? by.id : [])),
        );
        const defaults = uniq(readings.map(each => each.default));
        const { path, title } = pathOf(wordsOf(annotation), readers);
        return [
          path,
          {
            annotation,
            title,
            readBy: readers.map(({ id }) => id),
            ...(needing.length > 0 && {
              required: needing.length === readers.length || needing,
            }),
            ...(defaults.length === 1 &&
              defaults[0] && { default: defaults[0] }),
          },
        ];
      }),
  );
}
