import { own } from '../../manifest/json';
import { OPTIONAL_MARK } from './markOptionals';
import { type Expr, fill, nameOf, rewrite } from './syntax';

const bind = (name: string, value: string, body: string): string =>
  `[${value}].map(${name}, ${body})[0]`;

type Macro = (a: string, b: string) => string;

/** Calls a standard macro on the pairs of a list or map, with each part's variables bound. */
const overPairs =
  (macro: string, ...parts: string[]): Macro =>
  (key, value) => {
    const bound = parts.map(part =>
      bind(key, '__pair[0]', bind(value, '__pair[1]', part)),
    );
    return `__pairs(_0).${macro}(__pair, ${bound.join(', ')})`;
  };

const toMap =
  (...filter: string[]): Macro =>
  (key, value) => {
    const entry = `{${key}: _${3 + filter.length}}`;
    return `__merge(${overPairs('map', ...filter, entry)(key, value)})`;
  };

const merged =
  (macro: Macro): Macro =>
  (key, value) =>
    `__merge(${macro(key, value)})`;

const ifPresent = (then: string, otherwise: string): string =>
  bind('__it', '_0', `__it.hasValue() ? ${then} : ${otherwise}`);

/** By name and number of arguments. `_0` is the receiver, and the leading arguments name variables. */
const MACROS: Record<string, Macro> = {
  'all/3': overPairs('all', '_3'),
  'exists/3': overPairs('exists', '_3'),
  'existsOne/3': overPairs('exists_one', '_3'),
  'exists_one/3': overPairs('exists_one', '_3'),
  'transformList/3': overPairs('map', '_3'),
  'transformList/4': overPairs('map', '_3', '_4'),
  'transformMap/3': toMap(),
  'transformMap/4': toMap('_3'),
  'transformMapEntry/3': merged(overPairs('map', '_3')),
  'transformMapEntry/4': merged(overPairs('map', '_3', '_4')),
  'sortBy/2': item => `__sortByKey(_0.map(${item}, [_2, ${item}]))`,
  'optMap/2': name =>
    ifPresent(`optional.of(${bind(name, '__it.value()', '_2')})`, '__it'),
  'optFlatMap/2': name => ifPresent(bind(name, '__it.value()', '_2'), '__it'),
  // Macros, because the alternative must not be evaluated unless it is needed.
  'or/1': () => ifPresent('__it', '_1'),
  'orValue/1': () => ifPresent('__it.value()', '_1'),
};

/** What stood after a `?`, if this is the mark of one. */
function marked({ exprKind }: Expr): Expr | undefined {
  const args = exprKind.case === 'callExpr' ? exprKind.value.args : [];
  return args.length === 3 && nameOf(args[0]) === OPTIONAL_MARK
    ? args[2]
    : undefined;
}

function listOf(elements: Expr[]): Expr {
  return fill(`[${elements.map((_, at) => `_${at}`).join()}]`, ...elements);
}

function isTypeName({ exprKind }: Expr): boolean {
  return exprKind.case === 'selectExpr'
    ? isTypeName(exprKind.value.operand as Expr)
    : exprKind.case === 'identExpr' && exprKind.value.name === 'google';
}

function expandCall(node: Expr, name: string, parts: Expr[]): Expr {
  if (name === '_[_]') {
    const key = marked(parts[1]);
    return key
      ? fill('_0.__try(_1)', parts[0], key)
      : fill('__get(_0, _1)', ...parts);
  }
  const macro = own(MACROS, `${name}/${parts.length - 1}`);
  const [a = '', b = ''] = parts.slice(1).map(nameOf);
  return macro ? fill(macro(a, b), ...parts) : node;
}

function expand(node: Expr): Expr {
  const { case: kind, value } = node.exprKind;
  if (kind === 'callExpr') {
    const parts = value.target ? [value.target, ...value.args] : value.args;
    return expandCall(node, value.function, parts);
  }
  if (kind === 'selectExpr' && !isTypeName(node)) {
    const read = value.testOnly ? '__has' : '__get';
    return fill(`${read}(_0, '${value.field}')`, value.operand as Expr);
  }
  if (kind === 'listExpr' && value.elements.some(marked)) {
    const optionals = value.elements.map(
      each => marked(each) ?? fill('optional.of(_0)', each),
    );
    return fill('optional.unwrap(_0)', listOf(optionals));
  }
  const entries = kind === 'structExpr' ? value.entries : [];
  if (entries.some(({ keyKind }) => marked(keyKind.value as Expr))) {
    const maps = entries.map(entry => {
      const [key, item] = [entry.keyKind.value, entry.value] as Expr[];
      const optionalKey = marked(key);
      return optionalKey
        ? fill(ifPresent('{_1: __it.value()}', '{}'), item, optionalKey)
        : fill('{_0: _1}', key, item);
    });
    return fill('__merge(_0)', listOf(maps));
  }
  return node;
}

/**
 * Says in standard CEL what Kubernetes' dialect adds. Every read of a field or
 * item becomes a call, because a read from an optional gives an optional.
 */
export function expandMacros(expr: Expr): Expr {
  return rewrite(expr, expand);
}
