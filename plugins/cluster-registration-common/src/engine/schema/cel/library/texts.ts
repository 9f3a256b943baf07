import { KubernetesValidatorFunctions as Kubernetes } from '@backstage/catalog-model';
import { type CelFunc, celFunc } from '@bufbuild/cel';
import { own } from '../../../manifest/json';
import { compilePattern } from '../../compilePattern';
import {
  isDns1035Label,
  isDnsLabel,
  isDnsSubdomain,
} from '../../../manifest/names';
import { stringFormat } from '../../formats/stringFormat';
import { DYN, Opaque, STRING } from '../Opaque';
import { methodsOf } from './methodsOf';
import { optional } from './optionals';

type Test = (text: string) => boolean;

/** The API server completes a prefix, so it may end in a hyphen. */
const prefix =
  (test: Test): Test =>
  text =>
    test(text.replace(/.-$/s, 'a'));

const inSchemas =
  (name: string): Test =>
  text =>
    stringFormat(name)?.test(text) === true;

const NAMED: Record<string, Test> = {
  dns1123Label: isDnsLabel,
  dns1123Subdomain: isDnsSubdomain,
  dns1035Label: isDns1035Label,
  dns1123LabelPrefix: prefix(isDnsLabel),
  dns1123SubdomainPrefix: prefix(isDnsSubdomain),
  dns1035LabelPrefix: prefix(isDns1035Label),
  qualifiedName: text => Kubernetes.isValidLabelKey(text),
  labelValue: text => Kubernetes.isValidLabelValue(text),
  uri: inSchemas('uri'),
  uuid: inSchemas('uuid'),
  byte: inSchemas('byte'),
  date: inSchemas('date'),
  datetime: inSchemas('datetime'),
};

const FORMAT = new Opaque<string>('format', name => name);

function findAll(text: string, pattern: string, limit: bigint): string[] {
  const matcher = compilePattern(pattern).matcher(text);
  const found: string[] = [];
  let end = -1;
  while ((limit < 0 || found.length < limit) && matcher.find()) {
    // Go drops an empty match that touches the one before it.
    if (matcher.end() !== end) {
      found.push(matcher.group() ?? '');
    }
    end = matcher.end();
  }
  return found;
}

/** The last piece holds the rest, where JavaScript would drop it. */
function split(text: string, separator: string, limit: bigint): string[] {
  const pieces = separator ? text.split(separator) : [...text];
  const last = Number(limit) - 1;
  return limit < 0 || limit >= pieces.length
    ? pieces
    : [...pieces.slice(0, last), pieces.slice(last).join(separator)].slice(
        0,
        last + 1,
      );
}

const ALL = BigInt(-1);

export const texts = (): CelFunc[] => [
  ...methodsOf<string>(STRING, {
    find: (text, pattern: string) => findAll(text, pattern, BigInt(1))[0] ?? '',
    findAll: (text, pattern: string) => findAll(text, pattern, ALL),
    split: (text, separator: string) => split(text, separator, ALL),
  }),
  ...methodsOf<string>(STRING, { findAll, split }),
  ...Object.keys(NAMED).map(name =>
    celFunc(`format.${name}`, [], DYN, () => FORMAT.wrap(name)),
  ),
  celFunc('format.named', [STRING], DYN, name =>
    optional(own(NAMED, name) && FORMAT.wrap(name)),
  ),
  ...FORMAT.methods({
    validate: (name, text: string) =>
      optional(NAMED[name](text) ? undefined : [`must be a valid ${name}`]),
  }),
];
