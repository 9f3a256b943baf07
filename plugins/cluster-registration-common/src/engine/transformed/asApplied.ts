import type { JsonObject } from '@backstage/types';
import isEqual from 'lodash/isEqual';
import omit from 'lodash/omit';
import uniqBy from 'lodash/uniqBy';
import { changedFields } from '../manifest/fields';
import type { Build } from '../kustomize/types';
import type { DocumentSelector } from '../edit/ManifestFile';
import type { Manifest } from '../manifest/types';
import { isEncrypted } from '../manifest/encrypted';
import { placeholdersIn } from './placeholdersIn';
import type { Transformation } from './types';

export type Applied = { manifest: Manifest; transformed?: Transformation };

/**
 * What the tools make of a document before they apply it, as far as Git tells.
 *
 * @param builds - what Kustomize makes of it
 * @param inChart - whether its file is among a Helm chart's templates
 */
export function asApplied(
  source: Manifest,
  builds: Build[],
  inChart: boolean,
): Applied {
  const built = builds.filter(each => !each.failure && !each.deletedBy);
  // Of several overlays, it is not known which one reaches this cluster.
  const first = built.find(({ ids }) => ids.length === 1) ?? built[0];
  const document: JsonObject = first?.manifest ?? source;
  const unknown = uniqBy(
    [
      ...placeholdersIn(document, inChart),
      ...built
        .flatMap(each => each.unknown)
        .map(({ path, file }) => ({
          path,
          cause: `Kustomize sets this from ${file}`,
        })),
      ...built
        .filter(({ manifest }) => manifest !== document)
        .flatMap(({ manifest }) => changedFields(document, manifest))
        .filter(({ path }) => !/^metadata\.name(?:space)?$/.test(path))
        .map(({ path }) => ({
          path,
          cause: 'The Kustomize overlays give this different values',
        })),
    ],
    'path',
  );
  const opaque = builds.some(each => each.opaque.length > 0);
  const manifest = (
    isEncrypted(document) ? omit(document, 'sops') : document
  ) as Manifest;
  return unknown.length > 0 || opaque || !isEqual(manifest, source)
    ? { manifest, transformed: { source, unknown, ...(opaque && { opaque }) } }
    : { manifest: source };
}

/** The document as its file has it. */
export function sourceOf({ manifest, transformed }: Applied): Manifest {
  return transformed?.source ?? manifest;
}

/** Finds it in its file, where it may have another name and namespace than in the cluster. */
export function selectorOf(applied: Applied): DocumentSelector {
  const { apiVersion, kind, metadata } = sourceOf(applied);
  // No document has this namespace, so only one without any is found.
  const namespace = metadata.namespace ?? '-';
  return { apiVersion, kind, name: metadata.name, namespace };
}
