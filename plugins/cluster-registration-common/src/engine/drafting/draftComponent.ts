import pickBy from 'lodash/pickBy';
import uniq from 'lodash/uniq';
import type { ComponentEntry } from '../components/catalogueFileSchema';
import { type DraftComponent } from './draftGroups';
import { type Switch, isOnIn } from './findSwitches';
import { type Condition, conditionOn, isDemanded, routesOf } from './routesOf';
import { nameLimitOf, whenDeselected } from './setFacts';
import { subjectOf, titleOf } from './words';

export type DraftContext = {
  components: DraftComponent[];
  switches: Map<string, Switch>;
  /** The labels that something else writes. */
  provided: string[];
  /** The labels that templates read, and that neither the platform nor the catalogue writes. */
  readLabels: string[];
};

const MAX_LISTED = 20;

type Need = { label: string; value?: string; description?: string };

export function valuesEntry({ values }: Switch): ComponentEntry['values'] {
  const { on, off } = values;
  if (!on || !off) {
    return 'presence';
  }
  return on === 'true' && off === 'false'
    ? undefined
    : { enabled: on, disabled: off };
}

function needOf(label: string, conditions: Condition[]): Need {
  const values = uniq(
    conditions.flatMap(each => each.values.filter(each.accepts)),
  );
  if (values.length <= 1) {
    return pickBy({ label, value: values[0] }) as Need;
  }
  return { label, description: `One of ${values.join(', ')}.`.slice(0, 1000) };
}

/** What its selectors ask of the labels other than its own and its umbrella. */
function relationsOf(
  component: DraftComponent,
  { components, switches, provided }: DraftContext,
  notes: string[],
) {
  const { own, umbrella, routes } = component;
  const found = {
    gates: [] as string[],
    requires: [] as string[],
    excludes: [] as string[],
    needs: [] as Need[],
  };
  const labels = routes.flatMap(({ conditions }) =>
    conditions.map(c => c.label),
  );
  for (const label of uniq(labels)) {
    if (label === own.label || label === umbrella?.label) {
      continue;
    }
    const conditions = routes.flatMap(each => conditionOn(each, label) ?? []);
    const inAll = (test: (each: Condition) => boolean): boolean =>
      conditions.length === routes.length && conditions.every(test);
    const other = components.find(each => each.own.label === label);
    const shape = switches.get(label);
    const isUmbrella = components.some(each => each.umbrella?.label === label);
    if (other) {
      if (conditions.some(each => isOnIn(each, other.own))) {
        found.requires.push(other.id);
      } else if (inAll(each => !each.accepts(other.own.values.on))) {
        found.excludes.push(other.id);
      }
    } else if (!conditions.some(isDemanded)) {
      continue;
    } else if (
      shape?.values.on === 'true' &&
      !isUmbrella &&
      (shape.sure ||
        (inAll(isDemanded) && isOnly(component, label, components)))
    ) {
      found.gates.push(label);
      notes.push(`${label} is taken for a gate, which is written with it.`);
    } else if (!inAll(isDemanded)) {
      notes.push(`Only some of its sets ask for the label ${label}.`);
    } else if (!provided.includes(label) || conditions[0].values.length > 0) {
      found.needs.push(needOf(label, conditions));
    }
  }
  return found;
}

/** A label that many wait for is a fact about the cluster. */
function isOnly(
  component: DraftComponent,
  label: string,
  components: DraftComponent[],
): boolean {
  return components.every(
    each =>
      each === component ||
      !each.routes.some(route => conditionOn(route, label)),
  );
}

/** One entry of the catalogue, and what could not be worked out for it. */
export function draftComponent(
  component: DraftComponent,
  context: DraftContext,
): { entry: ComponentEntry; notes: string[] } {
  const { own, umbrella, group, routes } = component;
  const sets = uniq(routes.map(({ set }) => set));
  const notes: string[] = [];
  const relations = relationsOf(component, context, notes);
  const uses = sets.flatMap(({ installation }) => installation.uses);
  for (const { map, key: label, required } of uses) {
    if (
      map === 'labels' &&
      label &&
      required &&
      context.readLabels.includes(label) &&
      !relations.needs.some(need => need.label === label)
    ) {
      relations.needs.push({ label });
    }
  }
  const readsLabels = context.components
    .map(each => each.own.label)
    .filter(label => label !== own.label)
    .filter(label =>
      uses.some(use => use.map === 'labels' && use.key === label),
    )
    .slice(0, MAX_LISTED);
  const isOptOut = routes.some(route =>
    conditionOn(route, own.label)?.accepts(undefined),
  );
  const whenSwitchedOff = whenDeselected(sets);
  const { limit, exact } = nameLimitOf(sets);
  const undecided = uniq(routes.flatMap(route => route.undecided));
  const doubts = {
    [`${own.label} is taken for a switch, but may say where or what a cluster is.`]:
      !own.sure,
    [`What a selected cluster gets also depends on ${undecided.join(' and ')}.`]:
      undecided.length > 0,
    'What switching it off does depends on finalizers that are not in these files, such as those of its Applications’ children.':
      whenSwitchedOff === 'unknown',
    'A part of its Helm release names is computed, so maxNameLength may be too high.':
      !exact,
    'Its templates read labels or annotations by computed keys, so settings may be missing.':
      uses.some(({ key }) => key === undefined),
    'One of its sets also has a generator that selects clusters without this switch.':
      sets.flatMap(routesOf).length > routes.length,
  };
  const flaws = sets.flatMap(({ metadata, generation: { flaw } }) =>
    flaw ? `${metadata.name}: ${flaw}` : [],
  );
  return {
    entry: {
      label: own.label,
      title: titleOf(subjectOf(own.label)),
      mode: isOptOut ? 'opt-out' : 'opt-in',
      umbrella: group.umbrella && !umbrella ? false : undefined,
      values: valuesEntry(own),
      ...pickBy({ ...relations, readsLabels }, 'length'),
      applicationSets: uniq(routes.map(({ name }) => name)),
      whenSwitchedOff,
      maxNameLength: limit,
    },
    notes: [...Object.keys(pickBy(doubts)), ...flaws, ...notes],
  };
}
