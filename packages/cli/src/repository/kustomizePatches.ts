import { isJsonObject } from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';
import { basename, dirname, resolve } from 'node:path';
import { parseSource } from '../files/parseSource';
import type { Source } from '../files/readSources';

/** The files that a kustomization applies as patches. They look like manifests, but are only parts of one. */
export function kustomizePatches(sources: Source[]): Set<string> {
  return new Set(
    sources
      .filter(({ file }) => /^kustomization\.ya?ml$/.test(basename(file)))
      .flatMap(source =>
        parseSource(source)
          .documents.flatMap(({ value }) =>
            [value.patches, value.patchesStrategicMerge].flat(),
          )
          .map(patch => (isJsonObject(patch) ? patch.path : patch))
          .filter(path => typeof path === 'string')
          .map(path => resolve(dirname(source.file), path)),
      ),
  );
}
