import compact from 'lodash/compact';
import countBy from 'lodash/countBy';
import uniq from 'lodash/uniq';
import { isDnsSubdomain } from '../../../manifest/names';
import type {
  ApplicationSet,
  Generation,
  GeneratorNode,
} from '../sets/ApplicationSet';
import {
  type ClusterSecret,
  type Row,
  type Run,
  hasClusters,
  isKnown,
  renderWith,
  runGenerator,
} from './runGenerator';

/** An Application that a set makes, or may make, for a cluster. */
export type Predicted = {
  /** Absent if it cannot be worked out. */
  name?: string;
  /** The same for the same Application, whether or not its name is known. */
  id: string;
  /** Why it may not be there. */
  doubt?: string;
  /** Whether it is there whatever this cluster's labels, or even without the cluster. */
  shared?: boolean;
  /** Whether it is the one Application of a `flatList`, which names every selected cluster. */
  flat?: boolean;
  /** Why the set may fail, and then leave all its Applications as they are. */
  failure?: string;
};

const OWN_CLUSTER = ['in-cluster', 'https://kubernetes.default.svc'];
const WHOLE_MAP = /\.metadata(?:\.(labels|annotations))?(?![.\w]|\s+["`])/g;
/** How a template guards against a Secret without that map. */
const OR_EMPTY = /\(default (?:\(dict\)|dict) (\.metadata\.\w+)\)/g;
/** With these reasons the controller stops before it creates or deletes anything. */
const STOPS = /^(ApplicationGenerationFromParams|RenderTemplateParams)Error$/;

/** Those of a Secret's labels and annotations that some placeholders may read. */
export function entriesReadBy(
  placeholders: string,
  secret: ClusterSecret,
): [string, string | undefined][] {
  if (!placeholders.includes('metadata')) {
    return [];
  }
  const whole = [...placeholders.replace(OR_EMPTY, '$1').matchAll(WHOLE_MAP)];
  return (['labels', 'annotations'] as const)
    .flatMap(map =>
      Object.entries(secret[map]).filter(
        ([key, value]) =>
          value !== undefined &&
          (whole.some(([, read = map]) => read === map) ||
            [`"${key}"`, `\`${key}\``].some(each =>
              placeholders.includes(each),
            ) ||
            placeholders
              .split(`s.${key}`)
              .slice(1)
              .some(rest => /^[\s|)}]/.test(rest))),
      ),
    )
    .sort();
}

function isFlat(node: GeneratorNode): boolean {
  return 'parts' in node
    ? node.parts.some(isFlat)
    : node.type === 'clusters' && node.flat;
}

/** A row that no cluster generator made is about our cluster only if it deploys there. */
function placed(row: Row, { template }: ApplicationSet, run: Run): Row[] {
  const [cluster, server] = [template.cluster, template.server].map(each =>
    renderWith(each, row, run),
  );
  if (row.own || row.open || cluster === run.name) {
    return [row];
  }
  return (cluster && isKnown(cluster)) || OWN_CLUSTER.includes(server)
    ? []
    : [{ ...row, doubts: ['Its list may have the cluster’s address.'] }];
}

/** Why the set may fail as a whole, for this row or for any. */
function failureOf(
  { generation: { flaw, requires }, error }: ApplicationSet,
  { own, failure }: Row,
  name: string,
  secret: ClusterSecret,
): string | undefined {
  if (STOPS.test(error?.reason ?? '')) {
    return `It reports ${error?.reason}, and changes nothing until that is mended.`;
  }
  const lacking = requires.find(
    ({ map, key }) => secret[map][key] === undefined,
  );
  if (own && lacking) {
    return `Its template may fail without the ${lacking.map.slice(0, -1)} ${lacking.key}.`;
  }
  return name && isKnown(name) && !isDnsSubdomain(name)
    ? 'It gives an Application a name that is not valid.'
    : (flaw ?? failure);
}

function predict(
  set: ApplicationSet,
  { node, name: template }: Generation['roots'][number],
  row: Row,
  run: Run,
): Predicted {
  const name = renderWith(template, row, run);
  const flat = isFlat(node);
  const named = Boolean(name) && isKnown(name) && !flat;
  const isAnyones = named && row.own && !name.includes(run.name);
  const doubts = compact([
    flat && 'It lists its clusters in one Application, by flatList.',
    isAnyones &&
      'Its Applications are not named after the cluster, so another may get the same.',
    ...row.doubts,
  ]);
  const read =
    !named && row.own && entriesReadBy(set.generation.reads, run.secret);
  return {
    name: named ? name : undefined,
    id: named ? name : JSON.stringify([name, row.params, read]),
    doubt: uniq(doubts).join(' ') || undefined,
    failure: failureOf(set, row, name, run.secret),
    shared: flat || !row.own,
    flat,
  };
}

/** The Applications that a set makes for a cluster with this Secret. */
export function applicationsOf(
  set: ApplicationSet,
  cluster: string,
  secret: ClusterSecret,
): Predicted[] {
  const run = { name: cluster, secret, goTemplate: set.goTemplate };
  const all: Predicted[] = [];
  for (const root of set.generation.roots) {
    for (const row of runGenerator(root.node, run)) {
      const rows = hasClusters(root.node) ? [row] : placed(row, set, run);
      all.push(...rows.map(each => predict(set, root, each, run)));
    }
  }
  const failure = all.find(each => each.failure)?.failure;
  const counts = countBy(all, 'name');
  return all.map(each => {
    const duplicate =
      each.name && counts[each.name] > 1
        ? 'It may make two Applications of one name, and then creates neither.'
        : undefined;
    return { ...each, failure, doubt: failure ?? duplicate ?? each.doubt };
  });
}
