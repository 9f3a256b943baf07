import { KubernetesValidatorFunctions as Kubernetes } from '@backstage/catalog-model';
import mapValues from 'lodash/mapValues';
import uniqBy from 'lodash/uniqBy';
import type {
  Generation,
  GeneratorNode,
  Params,
  Requirement,
} from './ApplicationSet';
import { UNKNOWN } from './renderTemplate';
import {
  actionsIn,
  anyObject,
  objects,
  readSelector,
  stringsIn,
  text,
} from './specParts';

type Raw = Record<string, unknown>;

const BY_FIELD = /\.metadata\.(labels|annotations)\.(\w+)/g;

/** @param ofLabels - a selector on parameters may have any value, such as a URL */
function isValid(
  { key, operator, values }: Requirement,
  ofLabels: boolean,
): boolean {
  const operators = values.length ? /^(Not)?In$/ : /^(Exists|DoesNotExist)$/;
  return (
    operators.test(operator) &&
    (key.includes('{{') || Kubernetes.isValidLabelKey(key)) &&
    (!ofLabels ||
      values.every(
        each => each.includes('{{') || Kubernetes.isValidLabelValue(each),
      ))
  );
}

function nameIn(holder: unknown): string {
  const { metadata } = anyObject.parse(anyObject.parse(holder).template);
  return text.parse(anyObject.parse(metadata).name);
}

/** Whether a patch has a `name` under its `metadata`. It is a template, so it cannot be parsed. */
function mayRename(patch: string): boolean {
  return patch
    .split(/\bmetadata"?:/)
    .slice(1)
    .some(part => /(^|[\s{,"])name"?:/.test(part.split(/\bspec"?:/)[0]));
}

/** The kinds of generator in one entry. There should be one. */
function kindsIn(entry: Raw): string[] {
  return Object.keys(entry).filter(key => key !== 'selector' && entry[key]);
}

class GeneratorReader {
  flaw?: string;

  /** @param wanted - text that names each parameter that matters */
  constructor(
    private readonly goTemplate: boolean,
    private readonly wanted: string,
  ) {}

  node(entry: Raw, kind: string, depth: number): GeneratorNode {
    const filter = this.selector(entry.selector, false);
    const body = anyObject.parse(entry[kind]);
    if (kind === 'clusters') {
      const selector = this.selector(body.selector, true);
      const values = this.params({ values: body.values ?? {} });
      const flat = body.flatList === true;
      return { type: kind, filter, selector, values, flat };
    }
    if (kind === 'list' && !body.elementsYaml) {
      const elements = objects.parse(body.elements);
      return {
        type: kind,
        filter,
        elements: elements.map(each => this.params(each)),
      };
    }
    if (kind !== 'matrix' && kind !== 'merge') {
      return { type: 'external', filter, name: kind };
    }
    const parts = objects.parse(body.generators).map(part => {
      const [inner = 'empty', ...more] = kindsIn(part);
      this.refuseIf(inner === 'empty' || more.length > 0, kind);
      return this.node(part, inner, depth + 1);
    });
    const keys = stringsIn(body.mergeKeys).map(([, key]) => key);
    this.refuseIf(
      depth > 1 ||
        parts.length < 2 ||
        (kind === 'matrix' ? parts.length > 2 : keys.length === 0),
      kind,
    );
    return kind === 'matrix'
      ? { type: kind, filter, parts }
      : { type: kind, filter, parts, keys };
  }

  private refuseIf(wrong: boolean, what: string): void {
    if (wrong) {
      this.flaw ??= `It has a ${what} that is not valid, so Argo CD changes none of its Applications.`;
    }
  }

  private selector(raw: unknown, ofLabels: boolean): Requirement[] {
    const all = readSelector(raw);
    const valid = all.filter(each => isValid(each, ofLabels));
    this.refuseIf(valid.length < all.length, 'selector');
    return valid;
  }

  /** The others may be Helm values, so only their keys are kept. */
  private params(element: Raw): Params {
    const { values, ...rest } = element;
    const flat = {
      ...rest,
      ...Object.fromEntries(
        Object.entries(anyObject.parse(values)).map(([key, value]) => [
          `values.${key}`,
          value,
        ]),
      ),
    };
    return mapValues(flat, (value, key) => {
      this.refuseIf(typeof value !== 'string' && !this.goTemplate, 'parameter');
      return /^(string|number|boolean)$/.test(typeof value) &&
        this.wanted.includes(key.replace(/^values\./, ''))
        ? String(value)
        : UNKNOWN;
    });
  }
}

/** Reads the generators of an ApplicationSet's spec, as Argo CD 3.4 takes them. */
export function readGeneration(spec: Raw): Generation {
  const entries = objects
    .parse(spec.generators)
    .flatMap(entry => kindsIn(entry).map(kind => ({ entry, kind })));
  const names = entries.map(
    ({ entry, kind }) => nameIn(entry[kind]) || nameIn(spec),
  );
  const { destination } = anyObject.parse(anyObject.parse(spec.template).spec);
  const inGenerators = stringsIn(spec.generators).filter(
    ([path]) => !path.includes('template'),
  );
  const isValue = (path: string[]): boolean => path.at(-2) === 'values';
  const steering = [
    ...names,
    ...inGenerators.flatMap(([path, each]) =>
      isValue(path) && path.at(-3) === 'clusters' ? [] : each,
    ),
  ].flatMap(actionsIn);
  const wanted = [
    ...steering,
    ...stringsIn(destination).map(([, each]) => each),
    ...inGenerators.flatMap(([path, each]) => {
      const place = path.slice(-3).join('.');
      if (place.startsWith('selector.matchLabels.')) {
        return path.slice(-1);
      }
      return /mergeKeys\.\d+$|^matchExpressions\.\d+\.key$/.test(place)
        ? each
        : [];
    }),
  ].join('\n');

  const reader = new GeneratorReader(spec.goTemplate === true, wanted);
  const roots = entries.map(({ entry, kind }, index) => ({
    node: reader.node(entry, kind, 0),
    name: names[index],
  }));
  const isStrict =
    spec.goTemplate === true &&
    stringsIn(spec.goTemplateOptions).some(
      ([, option]) => option === 'missingkey=error',
    );
  const fields = (isStrict ? stringsIn(spec) : [])
    .flatMap(([, each]) => actionsIn(each))
    .flatMap(action => [...action.matchAll(BY_FIELD)]);
  return {
    roots,
    reads: [
      ...steering,
      ...inGenerators
        .filter(([path]) => isValue(path) && wanted.includes(path.at(-1)!))
        .flatMap(([, each]) => actionsIn(each)),
    ].join('\n'),
    requires: uniqBy(fields, 0).map(([, map, key]) => ({
      map: map as 'labels' | 'annotations',
      key,
    })),
    flaw:
      reader.flaw ??
      (mayRename(text.parse(spec.templatePatch))
        ? 'Its templatePatch may name its Applications.'
        : undefined),
  };
}
