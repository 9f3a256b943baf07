import get from 'lodash/get';
import identity from 'lodash/identity';
import type { SecretEntries } from '../../../profile/hooks/ArgoCdCluster';

/** Stands in a result for text that cannot be worked out. */
export const UNKNOWN = '\0';

/** What a generator gives a template. Whatever is absent here is not known. */
export type TemplateParams = {
  [key: string]: unknown;
  values: SecretEntries;
  metadata: { labels: SecretEntries; annotations: SecretEntries };
};

/** Undefined is not known. */
type Value = string | boolean | object | undefined;

const ACTION = /\s*{{-\s([^]*?)(?:\s-}}\s*|}})|{{([^]*?)(?:\s-}}\s*|}})/;
const TOKEN = /"(?:\\.|[^"\\])*"|`[^`]*`|[()|]|[^\s()|]+/g;

const onText =
  (work: (...texts: string[]) => Value) =>
  (...args: Value[]): Value =>
    args.length && args.every(each => typeof each === 'string')
      ? work(...(args as string[]))
      : undefined;

/** Those of Go and Sprig that templates commonly apply to a label or an annotation. */
const FUNCTIONS = new Map<string, (...args: Value[]) => Value>([
  ['index', (from, ...keys) => get(from, keys.map(String))],
  ['default', (fallback, value) => value || fallback],
  ['dict', (...args) => (args.length ? undefined : {})],
  ['and', (...args) => args.find(each => !each) ?? args.at(-1)],
  ['or', (...args) => args.find(Boolean) ?? args.at(-1)],
  ['not', value => !value],
  ['eq', (first, ...others) => others.includes(first)],
  ['ne', (a, b) => a !== b],
  ['hasPrefix', onText((prefix, text = '') => text.startsWith(prefix))],
  ['hasSuffix', onText((suffix, text = '') => text.endsWith(suffix))],
  ['lower', onText(text => text.toLowerCase())],
  ['upper', onText(text => text.toUpperCase())],
  ['toString', onText(text => text)],
  // Beyond ASCII, Go's escapes differ from JSON's.
  [
    'quote',
    onText(text => (/^[ -~]*$/.test(text) ? JSON.stringify(text) : undefined)),
  ],
]);

function operand(tokens: string[], params: TemplateParams): Value {
  const token = tokens.shift() ?? '';
  if (token === '(') {
    const value = pipeline(tokens, params);
    tokens.shift();
    return value;
  }
  if (token.startsWith('.')) {
    return get(params, token.slice(1).split('.')) as Value;
  }
  return /^("[^\\]*"|`.*`)$/.test(token) ? token.slice(1, -1) : undefined;
}

/** Takes its tokens, up to a closing parenthesis. */
function pipeline(tokens: string[], params: TemplateParams): Value {
  let piped: Value[] = [];
  do {
    const named = FUNCTIONS.get(tokens[0]);
    const call: (...args: Value[]) => Value = named ?? identity;
    tokens.splice(0, named ? 1 : 0);
    const args: Value[] = [];
    while (tokens.length && tokens[0] !== '|' && tokens[0] !== ')') {
      args.push(operand(tokens, params));
    }
    args.push(...piped);
    const known = !args.includes(undefined) && (named || args.length === 1);
    piped = [known ? call(...args) : undefined];
  } while (tokens[0] === '|' && tokens.shift());
  return piped[0];
}

function textOf(value: Value): string {
  return value === undefined || typeof value === 'object'
    ? UNKNOWN
    : String(value);
}

function renderGo(template: string, params: TemplateParams): string {
  const parts = template.split(ACTION);
  // Whether the branch of each enclosing `if` is taken.
  const taken: boolean[] = [];
  let text = '';
  for (let at = 0; at < parts.length; at += 3) {
    const tokens = [...((parts[at + 1] ?? parts[at + 2])?.match(TOKEN) ?? [])];
    const [first] = tokens;
    const shown = taken.every(Boolean);
    text += shown ? parts[at] : '';
    if (first === 'if') {
      const condition = pipeline(tokens.slice(1), params);
      if (condition === undefined) {
        return UNKNOWN;
      }
      taken.push(Boolean(condition));
    } else if (first === 'else' && tokens.length === 1) {
      taken.push(!taken.pop());
    } else if (first === 'end') {
      taken.pop();
    } else if (/^(else|range|with|define|block)$/.test(first)) {
      return UNKNOWN;
    } else if (first && shown) {
      text += textOf(pipeline(tokens, params));
    }
  }
  return text;
}

/** Renders one string of an ApplicationSet's template, as far as that can be done here. */
export function renderTemplate(
  template: string,
  goTemplate: boolean,
  params: TemplateParams,
): string {
  if (goTemplate) {
    return renderGo(template, params);
  }
  // The older syntax has flat keys, in which a label's own dots are not steps.
  return template.replace(/{{\s*(.*?)\s*}}/g, (_, key: string) => {
    const [, map, entry] = /^(values|metadata\.\w+)\.(.+)/.exec(key) ?? [];
    return textOf(
      get(params, map ? [...map.split('.'), entry] : [key]) as Value,
    );
  });
}
