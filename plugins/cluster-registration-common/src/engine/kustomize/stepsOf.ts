import type { JsonObject, JsonValue } from '@backstage/types';
import { isJsonObject, listOf, objectOf } from '../manifest/json';
import { readValues } from '../manifest/readYaml';
import {
  configurationStep,
  metadataStep,
  opaqueStep,
  pairsStep,
} from './fieldSteps';
import { patchSteps } from './patchSteps';
import { resolveEntry } from './paths';
import { replacementSteps, sourceStep } from './replacementSteps';
import type { BuildStep, PatchPlace } from './types';

/** The documents of a file, or nothing if it is absent or cannot be read. */
export type Load = (path: string) => JsonValue[] | undefined;

const LABELS = { path: 'metadata/labels', create: true };
const ANNOTATIONS = { path: 'metadata/annotations', create: true };

/** Some lists hold paths and YAML side by side. */
const isInline = (entry: JsonValue): boolean => /[:{\n]/.test(String(entry));

/** Turns the parts of one kustomization into steps. */
class StepReader {
  constructor(
    private readonly path: string,
    private readonly load: Load,
  ) {}

  /** @param entry - YAML, or the path of a file that holds it */
  from(
    entry: JsonValue | undefined,
    read: (documents: JsonValue[], file: string) => BuildStep[],
  ): BuildStep[] {
    const text = String(entry);
    const file = isInline(text) ? this.path : resolveEntry(this.path, text);
    const documents = isInline(text) ? readValues(text) : this.load(file);
    return documents
      ? read(documents, file)
      : [opaqueStep(isInline(text) ? 'a patch' : text, this.path)];
  }

  patch(entry: JsonValue, place?: PatchPlace): BuildStep[] {
    const { path, patch } = objectOf(entry);
    return this.from(path ?? patch ?? entry, (documents, file) =>
      patchSteps(
        documents,
        objectOf(entry),
        file,
        place && (file === this.path ? place : { ...place, file }),
      ),
    );
  }

  replacement(entry: JsonValue): BuildStep[] {
    const { path } = objectOf(entry);
    return path
      ? this.from(path, (documents, file) =>
          documents
            .flatMap(each => (Array.isArray(each) ? each : [each]))
            .flatMap(each => replacementSteps(objectOf(each), file)),
        )
      : replacementSteps(objectOf(entry), this.path);
  }

  transformer(config: JsonObject, file: string): BuildStep[] {
    const specs = listOf(config.fieldSpecs);
    switch (config.apiVersion === 'builtin' && config.kind) {
      case 'PatchTransformer':
        return this.patch(config);
      case 'PatchJson6902Transformer':
        return this.patch({ ...config, patch: config.jsonOp });
      case 'PatchStrategicMergeTransformer':
        return [...listOf(config.paths), config.patches ?? []]
          .flat()
          .flatMap(each => this.patch(each));
      case 'ReplacementTransformer':
        return listOf(config.replacements).flatMap(each =>
          this.replacement(each),
        );
      case 'LabelTransformer':
        return pairsStep(config.labels, specs, file);
      case 'AnnotationsTransformer':
        return pairsStep(config.annotations, specs, file);
      default:
        return [opaqueStep(`the transformer ${config.kind}`, file)];
    }
  }
}

/** What a kustomization does to its resources after its components, in Kustomize's own order. */
export function stepsOf(
  path: string,
  value: JsonObject,
  load: Load,
): BuildStep[] {
  const reader = new StepReader(path, load);
  const patches = (field: string): BuildStep[] =>
    listOf(value[field]).flatMap((entry, index) =>
      reader.patch(entry, { kustomization: path, field, index }),
    );
  const { namespace, namePrefix = '', nameSuffix = '' } = value;
  return [
    ...patches('patchesStrategicMerge'),
    ...patches('patches'),
    ...(namespace
      ? [metadataStep('namespace', () => `${namespace}`, path)]
      : []),
    ...(namePrefix
      ? [metadataStep('name', old => namePrefix + old, path)]
      : []),
    ...(nameSuffix
      ? [metadataStep('name', old => old + nameSuffix, path)]
      : []),
    ...listOf(value.labels)
      .map(objectOf)
      .flatMap(({ pairs, fields }) =>
        pairsStep(pairs, [LABELS, ...listOf(fields)], path),
      ),
    ...pairsStep(value.commonLabels, [LABELS], path),
    ...pairsStep(value.commonAnnotations, [ANNOTATIONS], path),
    ...patches('patchesJson6902'),
    ...listOf(value.replacements).flatMap(each => reader.replacement(each)),
    ...listOf(value.transformers).flatMap(entry =>
      reader.from(entry, (documents, file) =>
        documents
          .filter(isJsonObject)
          .flatMap(config => reader.transformer(config, file)),
      ),
    ),
    ...listOf(value.configurations).flatMap(entry =>
      reader.from(entry, ([config], file) => [
        configurationStep(objectOf(config), file),
      ]),
    ),
    ...listOf(value.vars)
      .map(objectOf)
      .map(({ objref, fieldref }) => {
        const { fieldpath, fieldPath } = objectOf(fieldref);
        return sourceStep(objectOf(objref), fieldpath ?? fieldPath, path);
      }),
    // It can make lists merge by key.
    ...(value.openapi ? [opaqueStep('the openapi schema', path)] : []),
  ];
}
