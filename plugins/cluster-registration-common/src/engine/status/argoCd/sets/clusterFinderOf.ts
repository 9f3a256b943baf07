import escapeRegExp from 'lodash/escapeRegExp';
import type { ApplicationSet } from './ApplicationSet';
import { rendererFor } from './rendererFor';
import { UNKNOWN } from './renderTemplate';

const NAME = '\u0001';
const FIELDS = ['cluster', 'project', 'name'] as const;

type Fields = Partial<Record<(typeof FIELDS)[number], string>>;

/** Gives the names that a text can stand for. Between unknown parts, there may be several. */
function inverseOf(pattern: string): (text: string) => string[] {
  const parts = pattern.split(NAME);
  if (parts.length !== 2) {
    return () => [];
  }
  if (!pattern.includes(UNKNOWN)) {
    const exact = new RegExp(`^${parts.map(escapeRegExp).join('(.+)')}$`);
    return text => exact.exec(text)?.slice(1) ?? [];
  }
  const [before, after] = parts.map(
    part => new RegExp(`^${part.split(UNKNOWN).map(escapeRegExp).join('.*')}$`),
  );
  return text => {
    const places = [...Array(text.length + 1).keys()];
    const ends = places.filter(at => after.test(text.slice(at)));
    return places
      .filter(at => before.test(text.slice(0, at)))
      .flatMap(from =>
        ends
          .filter(to => to > from)
          .slice(0, 2)
          .map(to => text.slice(from, to)),
      );
  };
}

/**
 * Tells which cluster a set made an Application for, from the fields that its
 * template derives from the cluster's name. Nothing, unless one leaves no doubt.
 */
export function clusterFinderOf(
  set: ApplicationSet,
): (application: Fields) => string | undefined {
  const renderers = set.generators.map(generator =>
    rendererFor(set, generator, NAME, { labels: {}, annotations: {} }),
  );
  const inverses = FIELDS.map(field => ({
    field,
    all: renderers.map(render => inverseOf(render(set.template[field]))),
  }));
  return application => {
    for (const { field, all } of inverses) {
      const names = new Set(all.flatMap(of => of(application[field] ?? '')));
      if (names.size === 1) {
        return [...names][0];
      }
    }
    return undefined;
  };
}
