import groupBy from 'lodash/groupBy';
import sortBy from 'lodash/sortBy';
import uniqBy from 'lodash/uniqBy';
import type { Catalogue, PlatformComponent } from '../components/Catalogue';
import { catalogueLabels } from '../components/labels';
import { requiredComponents } from '../components/relatedComponents';
import { compareComponent } from './compareComponent';
import { compareSettings } from './compareSettings';
import { DRIFT_SEVERITIES, type Drift, drift } from './Drift';
import { type Switch, findSwitches, isOnIn } from './findSwitches';
import {
  type PlatformSet,
  type Route,
  conditionOn,
  isDemanded,
  routesOf,
} from './routesOf';

const ADD = 'Add it as a component, or list it under ignoredSets.';

function switchesOn(
  route: Route,
  each: Pick<Switch, 'label' | 'values'>,
): boolean {
  const condition = conditionOn(route, each.label);
  return Boolean(condition && isOnIn(condition, each));
}

/** The switches of a route that no catalogue knows. */
function unknownIn(route: Route, switches: Map<string, Switch>): Switch[] {
  return route.conditions
    .flatMap(({ label }) => switches.get(label) ?? [])
    .filter(each => switchesOn(route, each));
}

/** The components that a route belongs to. With a switch of its own, it is a new component. */
function ownersOf(
  route: Route,
  catalogue: Catalogue,
  unknown: Switch[],
): PlatformComponent[] {
  const selectedOn = catalogue.components.filter(({ label }) =>
    conditionOn(route, label),
  );
  const listing = selectedOn.filter(({ applicationSets }) =>
    applicationSets.includes(route.name),
  );
  const isPassive = (each: PlatformComponent): boolean =>
    !switchesOn(route, each) &&
    conditionOn(route, each.label)!.accepts(undefined);
  const unlisted = unknown.some(({ sure }) => sure)
    ? []
    : selectedOn.filter(each => !isPassive(each) || !each.optIn);
  const active = listing.length > 0 ? listing : unlisted;
  const below = active.flatMap(each => requiredComponents(catalogue, each));
  const top = active.filter(each => !below.includes(each));
  const switching = top.filter(each => switchesOn(route, each));
  return switching.length > 0 ? switching : top;
}

/** What to say of a route that is no component's. */
function describeStray(
  route: Route,
  catalogue: Catalogue,
  unknown: Switch[],
): Drift[] {
  const { name, conditions } = route;
  const about = { set: name };
  const optIn = unknown.filter(({ label }) =>
    isDemanded(conditionOn(route, label)!),
  );
  if (optIn.length > 0) {
    const labels = optIn.map(({ label }) => label).join(' and ');
    return [
      drift(
        optIn.some(({ sure }) => sure) ? 'not-offered' : 'could-say-more',
        about,
        `The set ${name} is switched by ${labels}, which the catalogue does not offer.`,
        ADD,
      ),
    ];
  }
  const above = [
    ...catalogue.groups.flatMap(({ umbrella }) => umbrella ?? []),
    ...catalogue.components,
  ].filter(each => switchesOn(route, each));
  if (above.length + unknown.length === 0) {
    return [];
  }
  const labels = conditions
    .filter(
      each =>
        isDemanded(each) || above.some(({ label }) => label === each.label),
    )
    .map(({ label, values, accepts }) =>
      values.some(accepts)
        ? `${label}=${values.filter(accepts).join('|')}`
        : label,
    );
  const clusters = labels.length
    ? `every cluster with ${labels.join(' and ')}`
    : 'every cluster';
  return [
    drift(
      'installed-unasked',
      about,
      unknown.length > 0
        ? `The set ${name} is opt-out, and the catalogue does not know its label ${unknown[0].label}, so ${clusters} gets it unasked.`
        : `The set ${name} has no switch of its own, so ${clusters} gets it unasked.`,
      ADD,
    ),
  ];
}

/**
 * Says where a catalogue and a platform's ApplicationSets disagree, worst first.
 *
 * @param others - the catalogues of other kinds that the same sets serve
 */
export function findDrift(
  catalogue: Catalogue,
  sets: PlatformSet[],
  others: Catalogue[] = [],
): Drift[] {
  const all = [catalogue, ...others];
  const ignored = new Set(all.flatMap(({ ignoredSets }) => ignoredSets));
  const listed = new Set(
    catalogue.components.flatMap(each => each.applicationSets),
  );
  const routes = sets
    .flatMap(routesOf)
    .filter(({ name }) => listed.has(name) || !ignored.has(name));
  const switches = findSwitches(
    routes,
    all.flatMap(each => [...catalogueLabels(each), ...each.provided.labels]),
  );

  const strays: Drift[] = [];
  const owned = routes.flatMap(route => {
    const unknown = unknownIn(route, switches);
    const owners = ownersOf(route, catalogue, unknown);
    const isOthers = others.some(each => ownersOf(route, each, unknown).length);
    if (owners.length === 0 && !isOthers && !listed.has(route.name)) {
      strays.push(...describeStray(route, catalogue, unknown));
    }
    return owners.map(({ id }) => ({ id, route }));
  });
  const byId = groupBy(owned, 'id');
  const routesOfComponent = (id: string): Route[] =>
    (byId[id] ?? []).map(({ route }) => route);

  const found = [
    ...strays,
    ...catalogue.components.flatMap(component =>
      compareComponent(component, routesOfComponent(component.id), {
        catalogue,
        all: routes,
        switches,
      }),
    ),
    ...compareSettings(catalogue, routesOfComponent),
  ];
  const order = Object.keys(DRIFT_SEVERITIES);
  return sortBy(uniqBy(found, 'message'), ({ code }) => order.indexOf(code));
}
