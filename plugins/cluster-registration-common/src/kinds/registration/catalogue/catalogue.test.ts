import get from 'lodash/get';
import { registrationSchema } from '../generated/schema';
import { COMPONENTS } from './components';
import { PLATFORMS } from './platforms';
import { COMPONENT_SETTINGS } from './settings';

const byId = new Map(COMPONENTS.map(component => [component.id, component]));

it('has 27 components under five umbrellas, and four opt-in ones', () => {
  expect(PLATFORMS).toHaveLength(5);
  expect(COMPONENTS.filter(({ optIn }) => !optIn)).toHaveLength(27);
  expect(COMPONENTS.filter(({ optIn }) => optIn).map(({ id }) => id)).toEqual([
    'cicd.crossplaneAnsible',
    'cicd.crossplaneProxmoxvm',
    'cicd.crossplaneVspherevm',
    'kind.exposeExternal',
  ]);
});

it('gives each component a label and a title of its own', () => {
  expect(new Set(COMPONENTS.map(({ label }) => label)).size).toBe(
    COMPONENTS.length,
  );
  expect(new Set(COMPONENTS.map(({ title }) => title)).size).toBe(
    COMPONENTS.length,
  );
});

it.each(COMPONENTS)(
  'lets $id be switched on with all that it requires',
  ({ id }) => {
    const withRequired = each => [
      each,
      ...byId.get(each).requires.flatMap(withRequired),
    ];
    const enabled = withRequired(id);
    const excluded = enabled.flatMap(each => byId.get(each).excludes);
    expect(enabled.filter(each => excluded.includes(each))).toEqual([]);
  },
);

it('keeps exclusion mutual', () => {
  const pairs = COMPONENTS.flatMap(({ id, excludes }) =>
    excludes.map(other => [id, other]),
  );
  expect(
    pairs.filter(([id, other]) => !byId.get(other).excludes.includes(id)),
  ).toEqual([]);
});

it('has an annotation for every field of spec.settings', () => {
  const leaves = ({ properties }, prefix = '') =>
    Object.entries(properties).flatMap(([key, child]) =>
      child.properties ? leaves(child, `${key}.`) : [prefix + key],
    );
  expect(COMPONENT_SETTINGS.map(({ path }) => path)).toEqual(
    leaves(get(registrationSchema, 'properties.spec.properties.settings')),
  );
});
