import mapValues from 'lodash/mapValues';
import pickBy from 'lodash/pickBy';
import type { ArgoCdCluster } from '../../../profile/hooks/ArgoCdCluster';
import type {
  GeneratorNode,
  Params,
  Requirement,
} from '../sets/ApplicationSet';
import { UNKNOWN, renderTemplate } from '../sets/renderTemplate';
import { type Selection, meets } from '../sets/selects';

/** A cluster Secret at one time. */
export type ClusterSecret = Pick<
  ArgoCdCluster,
  'labels' | 'annotations' | 'foreignPrefix' | 'pendingLabels'
>;

export type Run = { name: string; secret: ClusterSecret; goTemplate: boolean };

/** The parameters of one Application. */
export type Row = {
  params: Params;
  /** Whether a cluster generator made it from our cluster. */
  own?: boolean;
  /** Whether it may have parameters beyond these. */
  open?: boolean;
  /** Why it may not be there, in sentences. */
  doubts: string[];
  /** Why it may make the whole set fail, which then changes nothing. */
  failure?: string;
};

type Node<Type> = Extract<GeneratorNode, { type: Type }>;

const SECRET_TYPE = 'argocd.argoproj.io/secret-type';
/** The parameters that no two clusters share. */
const IDENTITY = ['name', 'nameNormalized', 'server'];

export function isKnown(text: string): boolean {
  return !text.includes(UNKNOWN);
}

export function hasClusters(node: GeneratorNode): boolean {
  return 'parts' in node
    ? node.parts.some(hasClusters)
    : node.type === 'clusters';
}

export function renderWith(
  template: string,
  { params, own }: Pick<Row, 'params' | 'own'>,
  { secret, goTemplate }: Run,
): string {
  if (!template.includes('{{')) {
    return template;
  }
  const plain: Params = {};
  const values: Params = {};
  for (const [key, value] of Object.entries(params)) {
    if (isKnown(value)) {
      const isValue = key.startsWith('values.');
      (isValue ? values : plain)[isValue ? key.slice(7) : key] = value;
    }
  }
  const metadata = own ? secret : { labels: {}, annotations: {} };
  return renderTemplate(template, goTemplate, { ...plain, values, metadata });
}

function testValue(
  requirement: Requirement,
  value: string | undefined,
): Selection {
  if (value !== undefined && !isKnown(value) && requirement.values.length) {
    return 'maybe';
  }
  return meets(requirement, value) ? 'yes' : 'no';
}

function testLabel(
  requirement: Requirement,
  key: string,
  { labels, foreignPrefix, pendingLabels }: ClusterSecret,
): Selection {
  const isSet = Object.hasOwn(labels, key);
  const value = isSet ? labels[key] : undefined;
  if (value === undefined && pendingLabels?.includes(key)) {
    const values = requirement.values.filter(Boolean);
    return testValue({ ...requirement, values }, UNKNOWN);
  }
  if (value === undefined && key === SECRET_TYPE) {
    return testValue(requirement, 'cluster');
  }
  return !isSet && foreignPrefix !== undefined && key.startsWith(foreignPrefix)
    ? 'maybe'
    : testValue(requirement, value);
}

function testParam(requirement: Requirement, row: Row, run: Run): Selection {
  const { key, values } = requirement;
  const [, map, entry] =
    /^metadata\.(labels|annotations)\.(.+)/.exec(key) ?? [];
  if ([key, ...values].some(each => each.includes('{{'))) {
    return 'maybe';
  }
  if (row.own && map) {
    // Others annotate a Secret freely.
    const labels = run.secret.annotations;
    const annotated = { labels, annotations: {}, foreignPrefix: '' };
    return testLabel(
      requirement,
      entry,
      map === 'labels' ? run.secret : annotated,
    );
  }
  if (Object.hasOwn(row.params, key)) {
    return testValue(requirement, row.params[key]);
  }
  // An element's nested objects are not kept.
  return row.open || Object.hasOwn(row.params, key.split('.')[0])
    ? 'maybe'
    : testValue(requirement, undefined);
}

/** The keys that cannot be tested, or nothing if a requirement is not met. */
function untested(
  requirements: Requirement[],
  test: (requirement: Requirement) => Selection,
): string[] | undefined {
  const keys: string[] = [];
  for (const requirement of requirements) {
    const selection = test(requirement);
    if (selection === 'no') {
      return undefined;
    }
    if (selection === 'maybe') {
      keys.push(requirement.key);
    }
  }
  return keys;
}

function doubting(row: Row, ...doubts: string[]): Row {
  return { ...row, doubts: [...row.doubts, ...doubts] };
}

function unknownRow(doubt: string, own?: boolean): Row {
  return { params: {}, own, open: true, doubts: [doubt] };
}

function runClusters(node: Node<'clusters'>, run: Run, outer?: Row): Row[] {
  const { name, secret } = run;
  const keys = untested(node.selector, each => {
    if (!outer) {
      return testLabel(each, each.key, secret);
    }
    const [key, ...values] = [each.key, ...each.values].map(text =>
      renderWith(text, outer, run),
    );
    return [key, ...values].every(isKnown)
      ? testLabel({ ...each, values }, key, secret)
      : 'maybe';
  });
  if (!keys || (secret.labels[SECRET_TYPE] ?? 'cluster') !== 'cluster') {
    return [];
  }
  const params = {
    name,
    nameNormalized: name,
    server: UNKNOWN,
    project: UNKNOWN,
  };
  const row = {
    params: {
      ...params,
      // Releases differ in whether a matrix fills these in from its first generator.
      ...mapValues(node.values, template =>
        outer && template.includes('{{')
          ? UNKNOWN
          : renderWith(template, { params, own: true }, run),
      ),
    },
    own: true,
    doubts: keys.map(
      key =>
        `It selects on the label ${key}, which the manifest does not decide.`,
    ),
  };
  return [
    node.flat ? { ...row, params: { clusters: UNKNOWN }, open: true } : row,
  ];
}

/** Go templates merge nested maps, but a list's are of another type than a cluster's. */
function combine(under: Row, over: Row, { goTemplate }: Run): Row {
  const isValue = (key: string): boolean => key.startsWith('values.');
  const clash =
    goTemplate &&
    under.own !== over.own &&
    [under, over].every(({ params }) => Object.keys(params).some(isValue));
  return {
    params: mapValues({ ...under.params, ...over.params }, (value, key) => {
      const isOverridden =
        over.open && !IDENTITY.includes(key) && !(key in over.params);
      const isEmptied = goTemplate && !value && under.params[key];
      return (clash && isValue(key)) || isOverridden || isEmptied
        ? UNKNOWN
        : value;
    }),
    own: under.own || over.own,
    open: under.open || over.open,
    doubts: [...over.doubts, ...under.doubts],
    failure: over.failure ?? under.failure,
  };
}

function runMatrix({ parts }: Node<'matrix'>, run: Run, outer?: Row): Row[] {
  const [first, second] = parts;
  if (!second) {
    return first ? runGenerator(first, run, outer) : [];
  }
  if (hasClusters(first) && hasClusters(second)) {
    const any = unknownRow('');
    const selected = parts.filter(
      (part, index) => runGenerator(part, run, index ? any : outer).length,
    );
    const doubt = `It pairs clusters with each other, and takes this one on ${selected.length === 2 ? 'both sides' : `side ${parts.indexOf(selected[0]) + 1}`}.`;
    return selected.length ? [unknownRow(doubt, true)] : [];
  }
  return runGenerator(first, run, outer).flatMap(a =>
    runGenerator(second, run, outer ? combine(a, outer, run) : a).map(b => {
      const clash = Object.keys(b.params).find(
        key =>
          !run.goTemplate &&
          key in a.params &&
          (a.params[key] !== b.params[key] || !isKnown(a.params[key])),
      );
      const failure = `Both generators of its matrix set ${clash}, and it fails if they differ.`;
      return { ...combine(b, a, run), ...(clash && { failure }) };
    }),
  );
}

function sharesKeys(a: Row, b: Row, keys: string[], run: Run): Selection {
  const all = keys.map((key): Selection => {
    if (a.own && b.own && IDENTITY.includes(key)) {
      return 'yes';
    }
    // With Go templates, a dotted key finds nothing on either side.
    if (run.goTemplate && key.includes('.')) {
      return 'yes';
    }
    const [x, y] = [a, b].map(
      ({ params, open, own }) =>
        params[key] ??
        (open || (own && key.startsWith('metadata')) ? UNKNOWN : undefined),
    );
    if ([x, y].some(each => each !== undefined && !isKnown(each))) {
      return 'maybe';
    }
    return x === y ? 'yes' : 'no';
  });
  return all.includes('no')
    ? 'no'
    : (all.find(each => each !== 'yes') ?? 'yes');
}

function runMerge(
  { parts, keys }: Node<'merge'>,
  run: Run,
  outer?: Row,
): Row[] {
  const [base = [], ...later] = parts.map(part =>
    runGenerator(part, run, outer),
  );
  if (!parts.length || !hasClusters(parts[0])) {
    const taken = later.map(rows => rows.some(({ own }) => own));
    return taken.includes(true)
      ? [
          unknownRow(
            `It merges the cluster, by generator ${taken.flatMap((is, at) => (is ? at + 2 : [])).join(' and ')}, into one that is not over clusters.`,
            true,
          ),
        ]
      : [unknownRow('It merges into a generator that is not over clusters.')];
  }
  const mayCollide =
    !keys.some(key => IDENTITY.includes(key)) ||
    [base, ...later].some(rows =>
      rows.some((a, at) =>
        rows.slice(0, at).some(b => sharesKeys(a, b, keys, run) !== 'no'),
      ),
    );
  return base.map(first => {
    const merged = later.flat().reduce((row, over) => {
      const shares = sharesKeys(first, over, keys, run);
      const both = { ...combine(row, over, run), doubts: row.doubts };
      if (shares === 'yes' && !over.doubts.length) {
        return both;
      }
      const params = mapValues(both.params, (value, key) =>
        value === row.params[key] ||
        (key in row.params && IDENTITY.includes(key) && keys.includes(key))
          ? row.params[key]
          : UNKNOWN,
      );
      const settled = pickBy(params, (_, key) => key in row.params);
      const gains = Object.keys(settled).length < Object.keys(params).length;
      return shares === 'no'
        ? row
        : { ...both, params: settled, open: both.open || gains };
    }, first);
    return mayCollide
      ? { ...merged, failure: 'Its merge fails unless its keys are unique.' }
      : merged;
  });
}

function runUnfiltered(node: GeneratorNode, run: Run, outer?: Row): Row[] {
  switch (node.type) {
    case 'clusters':
      return runClusters(node, run, outer);
    case 'list':
      return node.elements.map(element => ({
        params: outer
          ? mapValues(element, each => renderWith(each, outer, run))
          : element,
        doubts: [],
      }));
    case 'matrix':
      return runMatrix(node, run, outer);
    case 'merge':
      return runMerge(node, run, outer);
    default:
      return [unknownRow(`Only Argo CD can run its ${node.name} generator.`)];
  }
}

/**
 * What a generator yields, leaving out what it yields for other clusters.
 *
 * @param outer - the row of a matrix's first generator, which fills in the second
 */
export function runGenerator(
  node: GeneratorNode,
  run: Run,
  outer?: Row,
): Row[] {
  const rows = runUnfiltered(node, run, outer);
  if (!node.filter.length) {
    return rows;
  }
  return rows.flatMap(row => {
    const keys = untested(node.filter, each => testParam(each, row, run));
    return keys
      ? doubting(
          row,
          ...keys.map(key => `It filters on ${key}, which is not known.`),
        )
      : [];
  });
}
