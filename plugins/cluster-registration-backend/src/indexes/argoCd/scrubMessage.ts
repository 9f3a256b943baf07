import { escapeRegExp } from 'lodash';
import { type ApplicationResource, sourcesOf } from './ApplicationResource';

const MAX_READ = 20_000;
const MAX_KEPT = 400;
// Shorter values, such as "true" or a port, are words of any message.
const MIN_VALUE_LENGTH = 6;

const REPLACEMENTS: [RegExp, string][] = [
  [/rpc error: code = \w+ desc = /g, ''],
  // It changes at each attempt, and says nothing of the cause.
  [/\.? Retrying attempt #\d+ at \S+$/, ''],
  [/`helm (\w+) [^]*?(` failed|$)/g, '`helm $1$2'],
  [/(--set[\w-]*|--password|--token)[ =]\S+/g, '$1 ***'],
  [/:\/\/[^\s/]*@/g, '://***@'],
  [/(:\/\/[^\s?"']*)\?(?!timeout=\w+["\s])[^\s"']+/g, '$1'],
  // A patch or a dump of an object. Its strings may hold braces, so they cannot be paired.
  [/{[^]*}|{[^]*/, '{***}'],
  [/map\[[^]*]/, 'map[***]'],
  [/((?:Invalid|Unsupported|Duplicate) value: )"(?:\\.|[^"\\])*"/g, '$1***'],
];

function stringsIn(value: unknown): string[] {
  if (value && typeof value === 'object') {
    return Object.values(value).flatMap(stringsIn);
  }
  return typeof value === 'string' ? [value] : [];
}

/** What its sources give to Helm or to a plugin. */
function valuesOf({ spec }: ApplicationResource): string[] {
  return sourcesOf(spec).flatMap(({ helm, plugin }) => {
    const { values, valuesObject, parameters } = Object(helm);
    const given = [parameters, Object(plugin).env].flat();
    return [
      ...stringsIn([valuesObject, given.map(each => each?.value)]),
      ...stringsIn(values)
        .flatMap(yaml => yaml.split('\n'))
        .map(line =>
          line.replace(/^[\s-]*([\w."/-]+:(\s+|$))?["']?|["']?\s*$/g, ''),
        ),
    ];
  });
}

/** One of Argo CD's messages, short and on one line, without the values and credentials that it can quote. */
export function scrubMessage(
  message: string | undefined,
  application: ApplicationResource,
): string | undefined {
  if (!message) {
    return undefined;
  }
  const { metadata, spec } = application;
  const names = [
    metadata.name,
    ...stringsIn([spec?.project, spec?.destination]),
  ];
  let text = message.slice(0, MAX_READ);
  const quoted = valuesOf(application)
    .filter(value => value.length >= MIN_VALUE_LENGTH && text.includes(value))
    .filter(value => !names.some(name => name.includes(value)))
    .sort((a, b) => b.length - a.length);
  if (quoted.length) {
    text = text.replace(
      new RegExp(quoted.map(escapeRegExp).join('|'), 'g'),
      '***',
    );
  }
  text = REPLACEMENTS.reduce((each, [from, to]) => each.replace(from, to), text)
    .replace(/[\s\p{Cc}]+/gu, ' ')
    .trim();
  // Go wraps an error in its callers' words, so the cause is at the end.
  return text.length > MAX_KEPT
    ? `${text.slice(0, MAX_KEPT / 4)} ... ${text.slice(-(MAX_KEPT * 3) / 4)}`
    : text;
}
