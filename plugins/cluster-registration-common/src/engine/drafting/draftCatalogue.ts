import type { JsonValue } from '@backstage/types';
import difference from 'lodash/difference';
import intersection from 'lodash/intersection';
import pickBy from 'lodash/pickBy';
import union from 'lodash/union';
import uniq from 'lodash/uniq';
import unset from 'lodash/unset';
import type { Catalogue, CatalogueRules } from '../components/Catalogue';
import type { CatalogueFile } from '../components/catalogueFileSchema';
import { CatalogueError, catalogueOfValue } from '../components/parseCatalogue';
import { type PathSegments, parsePath } from '../findings/fieldPath';
import { someNames } from '../findings/someNames';
import { draftComponent, valuesEntry } from './draftComponent';
import { draftGroups } from './draftGroups';
import { draftSettings, providedKeys, readingsOf } from './draftSettings';
import { findComponents } from './findComponents';
import { findDrift } from './findDrift';
import { findSwitches } from './findSwitches';
import { type PlatformSet, type Route, isDemanded, routesOf } from './routesOf';

/** Something that a draft could not work out, at the key that it bears on. */
export type DraftNote = { at: PathSegments; subject?: string; message: string };

export type CatalogueDraft = { catalogue: Catalogue; notes: DraftNote[] };

type Unchecked = { file: CatalogueFile; notes: DraftNote[] };

function whyIgnored(routes: Route[], umbrellas: string[]): string {
  const demanded = routes.flatMap(({ conditions }) =>
    conditions.filter(isDemanded).map(({ label }) => label),
  );
  const [umbrella] = intersection(demanded, umbrellas);
  const undecided = uniq(routes.flatMap(route => route.undecided));
  const more = undecided.length
    ? ` It also depends on ${undecided.join(' and ')}, which cannot be worked out here.`
    : '';
  const flaw = routes.find(({ set }) => set.generation.flaw)?.set.generation
    .flaw;
  if (flaw) {
    return flaw;
  }
  if (umbrella) {
    return `It has no switch of its own, and comes with the umbrella ${umbrella}.${more}`;
  }
  return demanded.length
    ? `It selects on ${someNames(uniq(demanded))}, which is taken for placement or a choice among values, and not for a switch.${more}`
    : `It asks for no switch.${more}`;
}

/** @param leftOut - the sets that no catalogue can describe, each with the reason */
function draftFile(
  all: Route[],
  leftOut: Map<string, string>,
  {
    ownLabels = [],
    ownAnnotations = [],
    privilegedLabels = [],
    needs = [],
  }: CatalogueRules,
): Unchecked {
  const routes = all.filter(({ name }) => !leftOut.has(name));
  const switches = findSwitches(routes, [...ownLabels, ...privilegedLabels]);
  const components = draftGroups(findComponents(routes, switches));
  const keysRead = (map: 'labels' | 'annotations'): string[] =>
    readingsOf(components, map).map(([key]) => key);
  const selectedOn = routes.flatMap(({ conditions }) =>
    conditions.map(c => c.label),
  );
  const guessed = {
    labels: difference(providedKeys(components, routes, 'labels'), [
      ...switches.keys(),
    ]),
    annotations: providedKeys(components, routes, 'annotations'),
  };
  const provided = {
    labels: union(
      guessed.labels,
      intersection(ownLabels, [...selectedOn, ...keysRead('labels')]),
    ),
    annotations: union(
      guessed.annotations,
      intersection(ownAnnotations, keysRead('annotations')),
    ),
  };
  const readLabels = difference(keysRead('labels'), provided.labels, [
    ...switches.keys(),
  ]);

  const notes: DraftNote[] = [];
  const groups: CatalogueFile['groups'] = {};
  for (const component of components) {
    const { id, key, group } = component;
    const context = {
      components,
      switches,
      provided: provided.labels,
      readLabels,
    };
    const { entry, notes: own } = draftComponent(component, context);
    groups[group.id] ??= {
      title: group.title,
      label: group.umbrella?.label,
      values: group.umbrella && valuesEntry(group.umbrella),
      components: {},
    };
    groups[group.id].components[key] = entry;
    const at = ['groups', group.id, 'components', key];
    notes.push(...own.map(message => ({ at, subject: id, message })));
  }

  const settings = draftSettings(components, provided.annotations);
  const hasSettings = Object.keys(settings).length > 0;
  if (Object.values(settings).some(({ required }) => required)) {
    const message =
      'A setting is drafted as required where a set reads it with no fallback. A chart may do without it.';
    notes.push({ at: ['settings'], message });
  }
  const assumed = difference(
    union(guessed.labels, guessed.annotations),
    ownLabels,
    ownAnnotations,
  );
  if (assumed.length > 0) {
    const message = `Your platform is assumed to write these for every cluster: ${assumed.join(', ')}. If it does not, make them settings or needs.`;
    notes.push({ at: ['provided'], message });
  }
  const kindsOwn = intersection(
    union(provided.labels, provided.annotations),
    union(ownLabels, ownAnnotations),
  );
  if (kindsOwn.length > 0 && needs.length > 0) {
    const message = `Not every cluster has all of ${someNames(kindsOwn, 3)}. Give the components that cannot do without them needs, from: ${needs.join(', ')}.`;
    notes.push({ at: ['provided'], message });
  }

  const umbrellas = components.flatMap(({ umbrella }) => umbrella?.label ?? []);
  const ignoredSets = difference(
    uniq(all.map(({ name }) => name)),
    components.flatMap(each => each.routes.map(({ name }) => name)),
  );
  for (const [index, name] of ignoredSets.entries()) {
    const own = all.filter(route => route.name === name);
    const message = leftOut.get(name) ?? whyIgnored(own, umbrellas);
    notes.push({ at: ['ignoredSets', index], subject: name, message });
  }
  const lists = pickBy(provided, 'length');
  return {
    file: {
      groups,
      ...(hasSettings && { settings }),
      ...(Object.keys(lists).length > 0 && { provided: lists }),
      ...(ignoredSets.length > 0 && { ignoredSets }),
    },
    notes,
  };
}

/** Selectors can require each other in a circle, and a template's default can be anything. Such keys are dropped. */
function checked(
  { file, notes }: Unchecked,
  rules: CatalogueRules,
): CatalogueDraft {
  const value: JsonValue = JSON.parse(JSON.stringify(file));
  try {
    return { catalogue: catalogueOfValue(value, rules), notes };
  } catch (error) {
    const [finding] = error instanceof CatalogueError ? error.findings : [];
    const at = parsePath(finding?.path ?? '');
    if (!/^(requires|excludes|default)$/.test(String(at.at(-1)))) {
      throw error;
    }
    unset(file, at);
    const message = `Its ${at.at(-1)} was left out. ${finding.message}`;
    const note = { at: at.slice(0, -1), subject: String(at.at(-2)), message };
    return checked({ file, notes: [...notes, note] }, rules);
  }
}

/**
 * Drafts a catalogue in which `findDrift` finds nothing against these sets.
 *
 * @param rules - of a kind that it must also be fit for
 * @throws CatalogueError if they have more than a catalogue can hold
 */
export function draftCatalogue(
  sets: PlatformSet[],
  rules: CatalogueRules = {},
): CatalogueDraft {
  const routes = sets.flatMap(routesOf);
  const leftOut = new Map<string, string>();
  for (;;) {
    const draft = checked(draftFile(routes, leftOut, rules), rules);
    const [drift] = findDrift(draft.catalogue, sets).filter(
      ({ severity, set }) => severity !== 'info' && set && !leftOut.has(set),
    );
    if (!drift?.set) {
      const others = difference(
        sets.map(({ metadata }) => metadata.name),
        routes.map(({ name }) => name),
      );
      const message = `These sets select no clusters by label, and are left out: ${someNames(uniq(others), 10)}.`;
      const more = others.length > 0 ? [{ at: [], message }] : [];
      return { ...draft, notes: [...more, ...draft.notes] };
    }
    leftOut.set(drift.set, `It does not fit a catalogue. ${drift.message}`);
  }
}
