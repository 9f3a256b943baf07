import type { JsonObject } from '@backstage/types';
import {
  type FileFault,
  type Finding,
  type Manifest,
  type ResourceRef,
  type Transformation,
  apiVersionOf,
  decodeText,
  findStrayCharacter,
  formatResourceRef,
  isJsonObject,
  readYamlBytes,
  roughText,
} from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';
import type { GitFile } from '@cluster-registration/backstage-plugin-cluster-registration-node/alpha';
import { uniqBy } from 'lodash';
import { compact } from '../../../compact';
import { OPAQUE_FAULTS, toFault } from './faults';
import { identify } from './identify';
import { isWorthParsing } from './isWorthParsing';
import { refsAtPath } from './refsAtPath';
import type { FileContext, RepositoryContext } from './RepositoryContext';
import { salvage } from './salvage';

export type FoundManifest = {
  ref: ResourceRef;
  manifest: Manifest;
  transformed?: Transformation;
  /** Set for a Helm template that is not YAML, of which only the name is known. */
  isTemplate?: true;
  line?: number;
  fault?: FileFault;
  /**
   * Set if the text does not name the resource. A name from an earlier version holds
   * unless another file has the resource. One from the path holds only for one that is live, too.
   */
  inferredFrom?: 'history' | 'path';
};

export type FileContent = { manifests: FoundManifest[]; fault?: FileFault };

const NAME: Finding = {
  severity: 'info',
  code: '',
  path: 'metadata.name',
  message: '',
};
const NO_MANIFEST: FileFault = {
  message:
    'The file holds no manifest. Restore it, or remove the file if the resource is to go.',
};

function placeholder(
  ref: ResourceRef,
  { metadata }: JsonObject,
  { profiles }: FileContext,
): Pick<FoundManifest, 'ref' | 'manifest'> {
  const { type } = profiles.find(({ id }) => id === ref.profile)!;
  const { name, namespace } = ref;
  const annotations = isJsonObject(metadata) ? metadata.annotations : undefined;
  const manifest = {
    apiVersion: apiVersionOf(type),
    kind: type.kind,
    metadata: { name, namespace, annotations },
  };
  return compact({ ref, manifest: manifest as Manifest });
}

/** Adds the resources that the path suggests, as what the text names may be a mistake too. */
function withPresumed(
  named: FoundManifest[],
  fault: FileFault,
  context: FileContext,
): FoundManifest[] {
  const known = new Set(named.map(({ ref }) => formatResourceRef(ref)));
  return [
    ...named,
    ...refsAtPath(context)
      .filter(ref => !known.has(formatResourceRef(ref)))
      .map((ref): FoundManifest => ({
        ...placeholder(ref, {}, context),
        fault,
        inferredFrom: 'path',
      })),
  ];
}

/** No tool applies any part of a file that does not parse, so each resource in it has a fault. */
function unparsed(
  text: string,
  faults: FileFault[],
  readable: FoundManifest[],
  context: FileContext,
): FileContent {
  const [fault] = faults;
  const names = refsAtPath(context).map(({ name }) => name);
  let at = 0;
  const salvaged = salvage(text, names).flatMap(({ value, line }) => {
    while (at < faults.length - 1 && (faults[at].line ?? 0) < line) {
      at++;
    }
    const { ref } = identify(value, context);
    return ref
      ? [{ ...placeholder(ref, value, context), line, fault: faults[at] }]
      : [];
  });
  // The parser's message may quote another team's document.
  const beside = {
    line: fault.line,
    message: 'Another document in the file cannot be read.',
  };
  const named = uniqBy(
    [...readable.map(each => ({ ...each, fault: beside })), ...salvaged],
    ({ ref }) => formatResourceRef(ref),
  );
  return { fault, manifests: withPresumed(named, fault, context) };
}

function parse(bytes: Uint8Array, context: FileContext): FileContent {
  const text = decodeText(bytes) ?? roughText(bytes);
  const { documents, findings } = readYamlBytes(bytes);
  const manifests: FoundManifest[] = [];
  const mistakes: Finding[] = [];
  for (const { value, locate } of documents) {
    const { ref, mistake } = identify(value, context);
    const located = mistake && locate(mistake);
    if (located) {
      mistakes.push(located);
    }
    if (ref) {
      manifests.push({
        ...(located
          ? { ...placeholder(ref, value, context), fault: toFault(located) }
          : compact({ ref, manifest: value as Manifest })),
        line: locate(NAME).line,
      });
    }
  }
  // Helm's templates are not YAML until it has filled them in.
  const isTemplate =
    context.path.includes('/templates/') && text.includes('{{');
  if (isTemplate) {
    const templated = (findings.length ? salvage(text, []) : []).flatMap(
      ({ value, line }): FoundManifest[] => {
        const { ref, mistake } = identify(value, context);
        return ref && !mistake
          ? [{ ...placeholder(ref, value, context), line, isTemplate: true }]
          : [];
      },
    );
    return {
      manifests: uniqBy(
        [...manifests.filter(({ fault }) => !fault), ...templated],
        ({ ref }) => formatResourceRef(ref),
      ),
    };
  }
  if (findings.length) {
    return unparsed(text, findings.map(toFault), manifests, context);
  }
  const control = findStrayCharacter(text, 'control');
  if (control) {
    const line = text.slice(0, control.offset).split('\n').length;
    const fault = toFault({ ...control, line });
    const named = manifests.map(each => ({ ...each, fault }));
    return { fault, manifests: withPresumed(named, fault, context) };
  }
  const error = mistakes.find(({ severity }) => severity === 'error');
  if (error) {
    const fault = toFault(error);
    return { fault, manifests: withPresumed(manifests, fault, context) };
  }
  // Commenting a manifest out removes it, while emptying or overwriting its file is seldom meant.
  const holdsNone =
    !documents.some(({ value }) => value.kind) &&
    (!text.trim() || /^[ \t]*(?!---)[^\s#]/m.test(text));
  const problem = mistakes.map(toFault)[0] ?? (holdsNone && NO_MANIFEST);
  return {
    manifests: problem ? withPresumed(manifests, problem, context) : manifests,
  };
}

/** The resources of the served kinds in one file, and why the file cannot be read if it cannot. */
export function manifestsIn(
  path: string,
  { bytes, opaque }: Omit<GitFile, 'blob'>,
  { target, profiles }: Omit<RepositoryContext, 'host'>,
): FileContent {
  const context = { path, target, profiles };
  if (opaque) {
    const fault = OPAQUE_FAULTS[opaque];
    return { fault, manifests: withPresumed([], fault, context) };
  }
  return isWorthParsing(bytes, profiles)
    ? parse(bytes, context)
    : { manifests: withPresumed([], NO_MANIFEST, context) };
}
