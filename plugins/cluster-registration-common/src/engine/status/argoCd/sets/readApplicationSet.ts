import pickBy from 'lodash/pickBy';
import type { LiveResource } from '../../../manifest/types';
import { conditionOf } from '../../healthOf';
import type {
  ApplicationSet,
  ClusterGenerator,
  ClusterSelection,
  TemplatedField,
} from './ApplicationSet';
import { isCascading } from './isCascading';
import { readGeneration } from './readGeneration';
import { readInstallation } from './readInstallation';
import {
  actionsIn,
  anyObject,
  objects,
  readSelector,
  stringsIn,
  text,
  texts,
} from './specParts';

const READS_CLUSTER = /\b(metadata|values)\b/;
/** A line cannot be rendered apart from the others around these. */
const SPANS_LINES = /{{-|-}}|{{\s*(if|range|with)\b|{{[^}]*\n/;

function readsCluster(template: string): boolean {
  return actionsIn(template).some(action => READS_CLUSTER.test(action));
}

function readSelection(clusters: unknown): ClusterSelection {
  const { selector, values } = anyObject.parse(clusters);
  return { selector: readSelector(selector), values: texts.parse(values) };
}

function readGenerator(
  generator: Record<string, unknown>,
): ClusterGenerator | undefined {
  const { clusters, merge, matrix, selector } = generator;
  // A selector beside a generator filters on its parameters.
  const filtered = Object.keys(anyObject.parse(selector)).length > 0;
  if (clusters) {
    return anyObject.parse(clusters).flatList
      ? undefined
      : { ...readSelection(clusters), optional: filtered, overrides: [] };
  }
  const parts = objects.parse(anyObject.parse(merge ?? matrix).generators);
  if (matrix) {
    const base = parts.map(readGenerator).find(Boolean);
    return base && { ...base, optional: true };
  }
  const [first, ...later] = parts;
  const base = first && readGenerator(first);
  if (!base) {
    return undefined;
  }
  const optional = base.optional || filtered;
  // A list or a Git file may replace any value.
  return later.every(each => each.clusters && !each.selector)
    ? {
        ...base,
        optional,
        overrides: [
          ...base.overrides,
          ...later.map(each => readSelection(each.clusters)),
        ],
      }
    : { ...base, optional, values: {}, overrides: [] };
}

/** Argo CD adds its own finalizer only to a template that has none. */
function readWorkloads(
  spec: Record<string, unknown>,
  strings: [string[], string][],
): ApplicationSet['workloads'] {
  const written = strings.filter(([path]) =>
    /^(generators\.\d+\.\w+\.)?template\.metadata\.finalizers\./.test(
      path.join('.'),
    ),
  );
  if (
    text.parse(spec.templatePatch).includes('finalizers') ||
    written.some(
      ([path, each]) => path[0] !== 'template' || each.includes('{{'),
    )
  ) {
    return 'unknown';
  }
  const cascades = written.length
    ? written.some(([, each]) => isCascading(each))
    : anyObject.parse(spec.syncPolicy).preserveResourcesOnDeletion !== true;
  return cascades ? 'deleted' : 'left';
}

function readError(set: LiveResource): ApplicationSet['error'] {
  const { status, reason, message } = conditionOf(set, 'ErrorOccurred') ?? {};
  return status === 'True'
    ? {
        reason,
        missingProject: /references project (\S+) which does not exist/.exec(
          text.parse(message),
        )?.[1],
        more: /\(and \d+ more\)/.test(text.parse(message)),
      }
    : undefined;
}

export function readApplicationSet(set: LiveResource): ApplicationSet {
  const { name, namespace } = set.metadata;
  const spec = anyObject.parse(set.spec);
  const template = anyObject.parse(spec.template);
  const application = anyObject.parse(template.spec);
  const destination = anyObject.parse(application.destination);
  const policy = anyObject.parse(spec.syncPolicy);
  const generators = objects
    .parse(spec.generators)
    .flatMap(each => readGenerator(each) ?? []);

  const strings = stringsIn(spec);
  const actions = strings.flatMap(([, each]) => actionsIn(each));
  // With these, an Application may rightly differ from the template.
  const patched =
    Boolean(spec.templatePatch) ||
    objects.parse(spec.ignoreApplicationDifferences).length > 0 ||
    strings.some(
      ([path, each]) =>
        each && path[0] === 'generators' && path.includes('template'),
    );
  const fields: TemplatedField[] = [];
  let opaque = patched;
  for (const [path, each] of strings.filter(([, s]) => readsCluster(s))) {
    const lines = each.split('\n');
    const place = path.slice(0, 3).join('.');
    if (
      place.startsWith('template.spec.') &&
      !patched &&
      (lines.length === 1 || !SPANS_LINES.test(each))
    ) {
      fields.push({ path: path.slice(2), lines: lines.filter(readsCluster) });
    } else if (
      !/^template\.metadata\.(labels|annotations)$/.test(place) &&
      path.at(-2) !== 'values'
    ) {
      opaque = true;
    }
  }

  // A value that no placeholder names is of no use to us.
  const used = ({ selector, values }: ClusterSelection): ClusterSelection => ({
    selector,
    values: pickBy(values, (_, key) => actions.some(a => a.includes(key))),
  });
  return {
    metadata: { name, namespace },
    goTemplate: spec.goTemplate === true,
    generators: generators.map(each => ({
      ...each,
      ...used(each),
      overrides: each.overrides.map(used),
    })),
    template: {
      name: text.parse(anyObject.parse(template.metadata).name),
      project: text.parse(application.project),
      cluster: text.parse(destination.name),
      server: text.parse(destination.server),
    },
    fields,
    opaque,
    reads: [
      ...actions.filter(action => action.includes('metadata')),
      ...generators
        .flatMap(({ overrides }) => overrides)
        .flatMap(({ selector }) => selector.map(({ key }) => key)),
    ].join('\n'),
    readsServer: actions.some(action => /[{\s(]\.?server\b/.test(action)),
    deletes: !/^create-(only|update)$/.test(
      text.parse(policy.applicationsSync),
    ),
    preservesResources: policy.preserveResourcesOnDeletion === true,
    workloads: readWorkloads(spec, strings),
    updates: !/^create-(only|delete)$/.test(
      text.parse(policy.applicationsSync),
    ),
    generation: readGeneration(spec),
    installation: readInstallation(spec, namespace),
    error: readError(set),
  };
}
