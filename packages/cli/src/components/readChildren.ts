import {
  type PlatformSet,
  decodeText,
  isCascading,
  readYaml,
  sourcesOf,
} from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';
import get from 'lodash/get';
import { existsSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { isFolder, readSources } from '../files/readSources';

type Workloads = PlatformSet['workloads'];
type Source = Record<string, unknown>;

const APPLICATION = /^\s*kind:\s*["']?Application["']?\s*$/m;
const FINALIZER = /[\w-]+\.argocd\.argoproj\.io[\w/-]*/g;
const IF_VALUE = /{{-?\s*if\s+\$?\.Values\.([\w.]+)\s*-?}}\s*finalizers:/;
const CONDITIONAL =
  /{{-?\s*(if|with|range|else)\b[^}]*}}\s*(finalizers:|-\s*["']?resources-finalizer)/;
const MAY_HIDE_FINALIZERS = /^\s*finalizers:\s*{{|^\s*finalizers:\s*\n\s*{{/m;

/** A source's path starts at the root of its repository, which is somewhere above the set's file. */
function findFolder(file: string, path: unknown): string | undefined {
  if (
    typeof path !== 'string' ||
    !/^\w[^{]*$/.test(path) ||
    path.includes('..')
  ) {
    return undefined;
  }
  for (let folder = dirname(resolve(file)); ; folder = dirname(folder)) {
    if (isFolder(join(folder, path))) {
      return join(folder, path);
    }
    if (existsSync(join(folder, '.git')) || folder === dirname(folder)) {
      return undefined;
    }
  }
}

function valuesIn(text: string): unknown {
  // Actions on lines of their own are no YAML, and the others are of unknown value.
  const plain = text.replace(/^\s*{{.*}}\s*$/gm, '').replace(/{{.*?}}/g, 'x');
  return readYaml(plain).documents[0]?.value;
}

/** A chart's value as the set leaves it, unless files or parameters may replace it. */
function helmValue(path: string, { helm }: Source, defaults = ''): unknown {
  const [object, text, files, parameters] = [
    'valuesObject',
    'values',
    'valueFiles',
    'parameters',
  ].map((key): unknown => get(helm, key));
  if (files || parameters) {
    return undefined;
  }
  const own = object ?? (typeof text === 'string' ? valuesIn(text) : {});
  return own && (get(own, path) ?? get(valuesIn(defaults), path) ?? false);
}

function workloadsOf(
  child: string,
  source: Source,
  defaults?: string,
): Workloads {
  if (!child.match(FINALIZER)?.some(isCascading)) {
    return MAY_HIDE_FINALIZERS.test(child) ? 'unknown' : 'left';
  }
  const [, path] = IF_VALUE.exec(child) ?? [];
  const cascades = path
    ? helmValue(path, source, defaults)
    : !CONDITIONAL.test(child) || undefined;
  if (typeof cascades !== 'boolean') {
    return 'unknown';
  }
  return cascades ? 'deleted' : 'left';
}

/**
 * What becomes of the workloads of a set's child Applications, by their manifests
 * or templates in the same checkout. Nothing if there are none to be found.
 */
export function readChildren(
  file: string,
  spec: unknown,
): Workloads | undefined {
  const outcomes = sourcesOf(spec).flatMap(source => {
    const folder = findFolder(file, source.path);
    const texts = new Map(
      (folder ? readSources(folder) : []).map(each => [
        each.file,
        (decodeText(each.bytes) ?? '').replace(/^\s*#.*$/gm, ''),
      ]),
    );
    const defaults = texts.get(join(folder ?? '', 'values.yaml'));
    // Argo CD reads a plain folder's own files, and a chart's templates.
    const isRead = (path: string): boolean =>
      dirname(path) === folder ||
      path.startsWith(join(folder ?? '', 'templates'));
    return [...texts]
      .filter(([path]) => isRead(path))
      .flatMap(([, text]) => text.split(/^---/m))
      .filter(document => APPLICATION.test(document))
      .map(child => workloadsOf(child, source, defaults));
  });
  return (['deleted', 'unknown', 'left'] as const).find(each =>
    outcomes.includes(each),
  );
}
