import groupBy from 'lodash/groupBy';
import intersection from 'lodash/intersection';
import maxBy from 'lodash/maxBy';
import sortBy from 'lodash/sortBy';
import uniq from 'lodash/uniq';
import { type Switch, isOnIn } from './findSwitches';
import { type Route, conditionOn, isDemanded } from './routesOf';
import { subjectOf, wordsOf } from './words';

/** A switch, and the ways in which it selects a cluster. */
export type FoundComponent = {
  own: Switch;
  umbrella?: Switch;
  routes: Route[];
};

/** A route, and the switches that must be on for it. */
type Switched = { route: Route; on: Switch[] };

function isUnder({ label }: Switch, umbrella: Switch): boolean {
  return ['/', '.'].some(mark => label.startsWith(umbrella.label + mark));
}

function isOptIn(route: Route, { label }: Switch): boolean {
  const condition = conditionOn(route, label);
  return Boolean(condition && isDemanded(condition));
}

/** An umbrella is in its components' labels, or else is shared and never selects alone. */
function findUmbrellas(
  all: Switched[],
  users: (each: Switch) => Switched[],
): Set<Switch> {
  const isPrefix = (each: Switch): boolean =>
    users(each).some(({ on }) => on.some(other => isUnder(other, each)));
  const isShared = (each: Switch): boolean => {
    const partners = users(each).map(({ route, on }) =>
      on
        .filter(other => other !== each && other.sure)
        .map(other => ({ other, optIn: isOptIn(route, other) })),
    );
    const flat = partners.flat();
    return (
      each.sure &&
      partners.every(({ length }) => length > 0) &&
      (uniq(flat.map(({ other }) => other)).length > 1 ||
        flat.some(({ optIn }) => !optIn))
    );
  };
  return new Set(
    all.flatMap(({ route, on }) => {
      const optIn = on.filter(each => isOptIn(route, each));
      const prefixes = optIn.filter(isPrefix);
      const candidates = prefixes.length ? prefixes : optIn.filter(isShared);
      return maxBy(candidates, each => users(each).length) ?? [];
    }),
  );
}

/** Gives each route to the switch that is most its own. One with none is in no component. */
export function findComponents(
  routes: Route[],
  switches: Map<string, Switch>,
): FoundComponent[] {
  const all = routes.map(route => ({
    route,
    on: route.conditions.flatMap(condition => {
      const each = switches.get(condition.label);
      return each && isOnIn(condition, each) ? each : [];
    }),
  }));
  const usersByLabel = new Map<string, Switched[]>();
  for (const switched of all) {
    for (const { label } of switched.on) {
      usersByLabel.set(label, [...(usersByLabel.get(label) ?? []), switched]);
    }
  }
  const users = ({ label }: Switch): Switched[] =>
    usersByLabel.get(label) ?? [];
  const umbrellas = findUmbrellas(all, users);

  const owned = all.flatMap(({ route, on }) => {
    const above = on.filter(each => umbrellas.has(each));
    const [own] = sortBy(
      on.filter(each => !umbrellas.has(each)),
      each => !above.some(umbrella => isUnder(each, umbrella)),
      each => !each.sure,
      each => users(each).length,
      each => -intersection(subjectOf(each.label), wordsOf(route.name)).length,
    );
    const umbrella = above.find(each => own && isUnder(own, each)) ?? above[0];
    return own ? [{ own, umbrella, route }] : [];
  });
  return Object.values(groupBy(owned, 'own.label')).map(same => ({
    own: same[0].own,
    umbrella: same.find(({ umbrella }) => umbrella)?.umbrella,
    routes: same.map(({ route }) => route),
  }));
}
