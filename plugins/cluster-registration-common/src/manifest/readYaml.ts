import type { JsonObject } from '@backstage/types';
import {
  type Document,
  LineCounter,
  type Node,
  isMap,
  isNode,
  isScalar,
  isSeq,
  parseAllDocuments,
} from 'yaml';
import type { Finding } from '../findings/Finding';
import { parsePath } from '../findings/fieldPath';
import { errorAt } from '../findings/findings';
import { isJsonObject } from './json';
import { KUBERNETES_SCALARS } from './kubernetesScalars';

// Far above real use: etcd refuses an object over 1.5 MiB.
const MAX_CHARACTERS = 8 * 1024 * 1024;
const MAX_ALIASES = 1000;

/**
 * One mapping document of a YAML file.
 *
 * @public
 */
export type SourceDocument = {
  value: JsonObject;
  /** Adds the line to a finding, and advice that only the source text can give. */
  locate(finding: Finding): Finding;
};

/** @public */
export type YamlFile = { documents: SourceDocument[]; findings: Finding[] };

/** The deepest node that exists on the way to a field. */
function findNode(
  document: Document,
  path: string,
): { key?: Node; value?: unknown } {
  let found: { key?: Node; value?: unknown } = {
    key: document.contents ?? undefined,
    value: document.contents,
  };
  for (const segment of parsePath(path)) {
    const parent = found.value;
    const pair = isMap(parent)
      ? parent.items.find(
          ({ key }) => isScalar(key) && String(key.value) === segment,
        )
      : undefined;
    const item = isSeq(parent) ? parent.items[Number(segment)] : undefined;
    const key = pair ? pair.key : item;
    if (!isNode(key)) {
      return { key: found.key };
    }
    found = { key, value: pair ? pair.value : item };
  }
  return found;
}

function locator(
  document: Document,
  lines: LineCounter,
): SourceDocument['locate'] {
  return finding => {
    const { key, value } = findNode(document, finding.path);
    const located = {
      ...finding,
      line: lines.linePos(key?.range?.[0] ?? 0).line,
    };
    return finding.code === 'not-a-string' && isScalar(value) && value.source
      ? { ...located, hint: `Put it in quotes: "${value.source}".` }
      : located;
  };
}

/**
 * Reads a YAML or JSON file with the values that Kubernetes would see in it.
 * Documents that are empty or not mappings are left out.
 *
 * @public
 */
export function readYaml(text: string): YamlFile {
  const file: YamlFile = { documents: [], findings: [] };
  const refuse = (message: string, line: number, hint?: string): void => {
    file.findings.push({ ...errorAt('', 'invalid-yaml', message, hint), line });
  };
  if (text.length > MAX_CHARACTERS) {
    refuse('The file is larger than 8 MiB.', 1, 'Split it.');
    return file;
  }

  const lines = new LineCounter();
  const documents = parseAllDocuments(text, {
    customTags: tags => [...KUBERNETES_SCALARS, ...tags],
    lineCounter: lines,
    logLevel: 'error',
    merge: true,
    prettyErrors: false,
    resolveKnownTags: false,
    schema: 'core',
  });
  for (const document of documents) {
    // Later errors mostly follow from the first.
    const [error] = document.errors;
    if (error) {
      refuse(
        `This is not valid YAML: ${error.message}.`,
        lines.linePos(error.pos[0]).line,
      );
      continue;
    }
    try {
      const value: unknown = document.toJS({ maxAliasCount: MAX_ALIASES });
      // An alias inside its own anchor makes a cycle, which only this reveals.
      JSON.stringify(value);
      if (isJsonObject(value)) {
        file.documents.push({ value, locate: locator(document, lines) });
      }
    } catch (cause) {
      refuse(
        `The aliases in this document cannot be expanded: ${String(cause).split('\n')[0]}.`,
        lines.linePos(document.range[0]).line,
        'Write the values out.',
      );
    }
  }
  return file;
}
