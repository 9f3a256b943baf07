import compact from 'lodash/compact';
import difference from 'lodash/difference';
import set from 'lodash/set';
import uniq from 'lodash/uniq';
import type { Catalogue, PlatformComponent } from '../components/Catalogue';
import { catalogueLabels, componentLabels } from '../components/labels';
import { requiredComponents } from '../components/relatedComponents';
import { formatPath } from '../findings/fieldPath';
import { quote } from '../findings/findings';
import { own } from '../manifest/json';
import { type Drift, drift } from './Drift';
import type { Switch } from './findSwitches';
import { type Route, conditionOn, isDemanded } from './routesOf';
import { nameLimitOf, whenDeselected } from './setFacts';

type Platform = {
  catalogue: Catalogue;
  /** The routes of all sets. */
  all: Route[];
  /** Those that the catalogue does not know. */
  switches: Map<string, Switch>;
};

export function pathOf(
  { group, key }: PlatformComponent,
  ...more: string[]
): string {
  return formatPath(['groups', group, 'components', key, ...more]);
}

export function needsEntry(
  { needs }: PlatformComponent,
  map: 'labels' | 'annotations',
  key: string,
): boolean {
  return needs.some(
    need => typeof need !== 'string' && need.map === map && need.key === key,
  );
}

/** The labels of a cluster that has only this component, and those that it builds on. */
function labelsWith(
  catalogue: Catalogue,
  component: PlatformComponent,
): Record<string, string> {
  const manifest = {};
  for (const { group, key } of [
    component,
    ...requiredComponents(catalogue, component),
  ]) {
    set(manifest, ['toggles', group, key], true);
  }
  const components = { catalogue, labels: ['labels'], toggles: ['toggles'] };
  return componentLabels({ components }, manifest);
}

/** Whether switching it on selects each of its sets, and switching it off deselects them. */
function compareSelectors(
  component: PlatformComponent,
  routes: Route[],
  { catalogue, switches }: Platform,
): Drift[] {
  const { id, label, values, optIn } = component;
  const written = catalogueLabels(catalogue);
  const labels = labelsWith(catalogue, component);
  const isAccountedFor = (key: string): boolean =>
    catalogue.provided.labels.includes(key) ||
    needsEntry(component, 'labels', key);
  return routes.flatMap(route => {
    const { name } = route;
    const about = { path: pathOf(component), set: name };
    const { accepts } = conditionOn(route, label)!;
    const unmet = route.conditions.filter(
      each =>
        !each.accepts(own(labels, each.label)) && !isAccountedFor(each.label),
    );
    return compact([
      accepts(values.off) &&
        drift(
          'cannot-switch-off',
          about,
          `The set ${name} still selects a cluster that has ${id} switched off.`,
          `Give it the values that the set’s selector has for ${label}.`,
        ),
      optIn &&
        values.off !== undefined &&
        accepts(undefined) &&
        drift(
          'installed-unasked',
          about,
          `The set ${name} is opt-out, and ${id} is opt-in, so a cluster without the label ${label} gets it unasked.`,
          'Set its mode to opt-out.',
        ),
      ...unmet.map(({ label: key }) => {
        if (written.includes(key) || switches.get(key)?.sure) {
          const value = own(labels, key);
          return drift(
            'never-selected',
            about,
            `Switching ${id} on does not select the set ${name}, as the label ${key} is then ${value === undefined ? 'missing' : quote(value)}.`,
            'Correct its values, umbrella, gates or requires.',
          );
        }
        // Sets for different places may share a switch.
        return (
          routes.every(
            each => conditionOn(each, key)?.accepts(undefined) === false,
          ) &&
          drift(
            'need-missing',
            about,
            `The sets of ${id} select only clusters with the label ${key}, and nothing asks for it.`,
            'Add it to its needs or gates, or to provided.labels.',
          )
        );
      }),
    ]);
  });
}

function compareFacts(component: PlatformComponent, routes: Route[]): Drift[] {
  const { id, label, optIn, umbrella, whenSwitchedOff, maxNameLength } =
    component;
  const sets = uniq(routes.map(route => route.set));
  const at = (key: string) => ({
    path: pathOf(component, key),
    set: routes[0].name,
  });
  const outcome = whenDeselected(sets);
  const { limit = Infinity } = nameLimitOf(sets);
  const deleting = sets.filter(each => whenDeselected([each]) === 'deleted');
  const fix = `Set whenSwitchedOff to ${outcome}.`;
  return compact([
    outcome === 'deleted' &&
      whenSwitchedOff === 'left-running' &&
      drift(
        'deletes-workloads',
        { ...at('whenSwitchedOff'), set: deleting[0].metadata.name },
        `Switching ${id} off deletes the workloads of the set ${deleting[0].metadata.name}, and the catalogue says that they stay.`,
        fix,
      ),
    outcome === 'left-running' &&
      whenSwitchedOff === 'deleted' &&
      drift(
        'leaves-workloads',
        at('whenSwitchedOff'),
        `Switching ${id} off leaves its workloads running, and the catalogue says that they are deleted.`,
        fix,
      ),
    outcome !== 'unknown' &&
      whenSwitchedOff === 'unknown' &&
      drift(
        'could-say-more',
        at('whenSwitchedOff'),
        `The sets of ${id} tell what switching it off does.`,
        fix,
      ),
    limit < (maxNameLength ?? Infinity) &&
      drift(
        maxNameLength ? 'name-limit' : 'could-say-more',
        at('maxNameLength'),
        `The Helm releases of ${id} can hold a cluster name of ${limit} characters, and the catalogue allows ${maxNameLength ?? 'any'}.`,
        `Set maxNameLength to ${limit}.`,
      ),
    !optIn &&
      routes.every(route => isDemanded(conditionOn(route, label)!)) &&
      drift(
        'mode-differs',
        at('mode'),
        `${id} is opt-out, and its sets are opt-in.`,
        'Set its mode to opt-in.',
      ),
    umbrella &&
      !routes.some(route => conditionOn(route, umbrella.label)) &&
      drift(
        'mode-differs',
        at('umbrella'),
        `${id} raises the umbrella ${umbrella.label}, which its sets do not ask for.`,
        'Give it umbrella: false.',
      ),
  ]);
}

function compareNames(
  component: PlatformComponent,
  routes: Route[],
  { all }: Platform,
): Drift[] {
  const { id, label, applicationSets, retired } = component;
  const path = pathOf(component, 'applicationSets');
  const names = uniq(routes.map(({ name }) => name));
  const absent = difference(applicationSets, names);
  const strays = absent.filter(name => all.some(each => each.name === name));
  return compact([
    ...strays.map(name =>
      drift(
        'cannot-switch-off',
        { path, set: name },
        `The set ${name} does not select on ${label}, so ${id} does not switch it.`,
        'Correct its label, or its applicationSets.',
      ),
    ),
    names.length + strays.length === 0 &&
      !retired &&
      drift(
        'no-set',
        { path: pathOf(component) },
        `No set selects on ${label}, so ${id} installs nothing.`,
        'Add its set, or mark it as retired.',
      ),
    ...(names.length > 0 ? difference(absent, strays) : []).map(name =>
      drift(
        'set-gone',
        { path },
        `${id} lists the set ${name}, which does not exist.`,
        'Take it off the list.',
      ),
    ),
    ...(applicationSets.length > 0
      ? difference(names, applicationSets)
      : []
    ).map(name =>
      drift(
        'set-unlisted',
        { path, set: name },
        `${id} also switches the set ${name}, which it does not list.`,
        'Add it to the list.',
      ),
    ),
  ]);
}

/** @param routes - those that it switches */
export function compareComponent(
  component: PlatformComponent,
  routes: Route[],
  platform: Platform,
): Drift[] {
  return [
    ...compareNames(component, routes, platform),
    ...(routes.length > 0
      ? [
          ...compareSelectors(component, routes, platform),
          ...compareFacts(component, routes),
        ]
      : []),
  ];
}
