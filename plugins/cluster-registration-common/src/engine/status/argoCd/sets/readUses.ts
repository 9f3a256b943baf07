import groupBy from 'lodash/groupBy';

/** A label or an annotation of the cluster Secret that a set's templates read. */
export type MetadataUse = {
  map: 'labels' | 'annotations';
  /** Absent where the template computes the key, or takes the whole map. */
  key?: string;
  /** Whether it is used somewhere with no fallback, and outside any condition. */
  required: boolean;
  /** The fallback, if that is plain text. */
  default?: string;
};

/** What is known of a value in a Go template, without a cluster. */
type Term = {
  /** Its place in the parameters, while that is above a single label or annotation. */
  path?: string[];
  literal?: string;
  uses: MetadataUse[];
};

const ACTION = /{{-?([^]*?)-?}}/g;
const TOKEN = /"(?:\\.|[^"\\])*"|`[^`]*`|\)(?:\.\w+)*|:=|[(|,]|[^\s()|,:]+/g;
const FLAT_KEY = /^metadata\.(labels|annotations)\.(.+)/;
/** Their result is well defined when an argument is missing. */
const TOLERANT = /^(or|and|not|eq|ne|empty|coalesce|ternary|has[A-Z]\w*)$/;
const UNKNOWN: Term = { uses: [] };

function mapOf({ path = [] }: Term): MetadataUse['map'] | undefined {
  const [first, map] = path;
  return first === 'metadata' && (map === 'labels' || map === 'annotations')
    ? map
    : undefined;
}

function usesOf(term: Term): MetadataUse[] {
  const map = mapOf(term);
  return map ? [{ map, required: false }] : term.uses;
}

function optional(term: Term, fallback?: string): MetadataUse[] {
  return usesOf(term).map(use => ({
    ...use,
    required: false,
    default: use.default ?? (fallback || undefined),
  }));
}

function stepInto(from: Term, keys: (string | undefined)[]): Term {
  return keys.reduce<Term>((term, key) => {
    const map = mapOf(term);
    if (map) {
      return { uses: [{ map, key, required: key !== undefined }] };
    }
    return term.path && key !== undefined
      ? { path: [...term.path, key], uses: [] }
      : { uses: term.uses };
  }, from);
}

function call(name: string, args: Term[]): Term {
  const [first = UNKNOWN, ...rest] = args;
  const last = args.at(-1) ?? UNKNOWN;
  const literals = (terms: Term[]) => terms.map(({ literal }) => literal);
  switch (name) {
    case 'index':
    case 'get':
      return stepInto(first, literals(rest));
    case 'hasKey':
      return { uses: optional(stepInto(first, literals(rest))) };
    case 'dig': {
      const fallback = args.at(-2) ?? UNKNOWN;
      const found = stepInto(last, literals(args.slice(0, -2)));
      return call('default', [fallback, found]);
    }
    case 'default':
      return mapOf(last) || last.path?.join() === 'metadata'
        ? last
        : { uses: [...optional(last, first.literal), ...optional(first)] };
    case 'or':
    case 'coalesce':
      return { uses: args.flatMap(each => optional(each, last.literal)) };
    // `dig` takes no map of strings, so templates convert the parameters first.
    case 'toJson':
    case 'fromJson':
    case 'deepCopy':
    case 'merge':
      return args.find(({ path }) => path) ?? { uses: args.flatMap(usesOf) };
    default:
      return {
        uses: args.flatMap(each =>
          TOLERANT.test(name) ? optional(each) : usesOf(each),
        ),
      };
  }
}

/** The variables by name, with `.` among them. */
type Scope = Map<string, Term>;

function operand(tokens: string[], scope: Scope): Term {
  const token = tokens.shift() ?? '';
  if (/^["`]/.test(token)) {
    return {
      literal: token.slice(1, -1).replace(/\\(["\\])/g, '$1'),
      uses: [],
    };
  }
  const inner = token === '(' ? pipeline(tokens, scope) : undefined;
  const [start, ...fields] = (inner ? (tokens.shift() ?? '') : token).split(
    '.',
  );
  const from = inner ?? scope.get(start || '.') ?? UNKNOWN;
  return stepInto(from, fields.filter(Boolean));
}

/** Takes its tokens, up to a closing parenthesis. */
function pipeline(tokens: string[], scope: Scope): Term {
  let piped: Term[] = [];
  do {
    const name = /^[a-z]/i.test(tokens[0] ?? '') ? tokens.shift() : undefined;
    const args: Term[] = [];
    while (tokens.length && !/^[|)]/.test(tokens[0])) {
      args.push(operand(tokens, scope));
    }
    piped = [name ? call(name, [...args, ...piped]) : (args[0] ?? UNKNOWN)];
  } while (tokens[0] === '|' && tokens.shift());
  return piped[0];
}

function goUses(actions: string[]): MetadataUse[] {
  const root: Term = { path: [], uses: [] };
  const scope: Scope = new Map([
    ['.', root],
    ['$', root],
  ]);
  // What `.` was outside each block that is open.
  const outer: Term[] = [];
  return actions.flatMap(action => {
    const tokens = /^\s*\/\*/.test(action)
      ? []
      : [...(action.match(TOKEN) ?? [])];
    const isElse = tokens[0] === 'else' && Boolean(tokens.shift());
    if (isElse || tokens[0] === 'end') {
      scope.set('.', (isElse ? outer.at(-1) : outer.pop()) ?? root);
    }
    const block = /^(if|with|range)$/.test(tokens[0]) && tokens.shift();
    const assigned = tokens.findIndex(each => each === ':=' || each === '=');
    const [variable] = tokens.splice(0, assigned + 1);
    const term = pipeline(tokens, scope);
    if (variable) {
      scope.set(variable, block === 'range' ? UNKNOWN : term);
    }
    if (block && !isElse) {
      outer.push(scope.get('.') ?? root);
    }
    if (block === 'with' || block === 'range') {
      scope.set('.', block === 'with' ? term : UNKNOWN);
    }
    if (variable || block) {
      return optional(block === 'range' ? term : { uses: term.uses });
    }
    return outer.length ? optional(term) : usesOf(term);
  });
}

function flatUses(actions: string[]): MetadataUse[] {
  return actions.flatMap(action => {
    const [, map, key] = FLAT_KEY.exec(action.trim()) ?? [];
    return map === 'labels' || map === 'annotations'
      ? [{ map, key, required: true }]
      : [];
  });
}

/** Each label and annotation that these templates read, once. */
export function readUses(
  templates: string[],
  goTemplate: boolean,
): MetadataUse[] {
  const uses = templates
    .filter(template => template.includes('metadata'))
    .map(template => Array.from(template.matchAll(ACTION), ([, text]) => text))
    .flatMap(goTemplate ? goUses : flatUses);
  return Object.values(groupBy(uses, ({ map, key }) => `${map} ${key}`)).map(
    same => {
      const { map, key } = same[0];
      const required = same.some(use => use.required);
      const fallback = same.find(use => use.default)?.default;
      return {
        map,
        ...(key !== undefined && { key }),
        required,
        ...(fallback && !required && { default: fallback }),
      };
    },
  );
}
