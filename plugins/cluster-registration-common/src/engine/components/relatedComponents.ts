import type { Catalogue, PlatformComponent } from './Catalogue';

const indexes = new WeakMap<Catalogue, Map<string, PlatformComponent>>();

export function componentById(
  catalogue: Catalogue,
  id: string,
): PlatformComponent | undefined {
  const index =
    indexes.get(catalogue) ??
    new Map(catalogue.components.map(each => [each.id, each]));
  indexes.set(catalogue, index);
  return index.get(id);
}

function closure(
  start: PlatformComponent,
  next: (from: PlatformComponent) => PlatformComponent[],
): PlatformComponent[] {
  const found = new Set(next(start));
  for (const from of found) next(from).forEach(to => found.add(to));
  return [...found];
}

/** All that a component builds on, however indirectly. */
export function requiredComponents(
  catalogue: Catalogue,
  component: PlatformComponent,
): PlatformComponent[] {
  return closure(component, ({ requires }) =>
    requires.flatMap(id => componentById(catalogue, id) ?? []),
  );
}

/** All that builds on a component, however indirectly. */
export function dependentComponents(
  catalogue: Catalogue,
  component: PlatformComponent,
): PlatformComponent[] {
  return closure(component, ({ id }) =>
    catalogue.components.filter(({ requires }) => requires.includes(id)),
  );
}
