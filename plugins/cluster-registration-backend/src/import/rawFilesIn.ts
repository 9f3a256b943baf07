import type { JsonObject } from '@backstage/types';
import {
  CLUSTERBOOK_CLUSTER,
  ManifestFile,
  type RawCluster,
  type RawFile,
  decodeText,
  isJsonObject,
  isOfKind,
  readYaml,
} from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';
import type { GitFile } from '../git/GitHost';

/** With the very text that was judged, so that an edit cannot land on another version. */
export type SourceFile = RawFile & { blob: string; text: string };

const { kind } = CLUSTERBOOK_CLUSTER;

function withItems(value: JsonObject): JsonObject[] {
  return Array.isArray(value.items)
    ? value.items.filter(isJsonObject)
    : [value];
}

/** One entry for each ClusterbookCluster in a file. */
export function rawFilesIn(
  path: string,
  { blob, bytes }: GitFile,
): SourceFile[] {
  const decoded = decodeText(bytes);
  if (!decoded?.includes(kind)) {
    return [];
  }
  const text = Buffer.from(bytes).toString();
  const trial = Buffer.from(text).equals(bytes)
    ? new ManifestFile(text)
    : undefined;
  return readYaml(decoded)
    .documents.flatMap(({ value }) => withItems(value))
    .filter(value => isOfKind(value, CLUSTERBOOK_CLUSTER))
    .map(value => value as RawCluster)
    .filter(({ metadata }) => typeof metadata?.name === 'string')
    .map(manifest => {
      const { name, annotations } = manifest.metadata;
      const editable =
        trial !== undefined &&
        // Without this it is a patch, and the resource itself is elsewhere.
        manifest.spec?.clusterName !== undefined &&
        Object.values(annotations ?? {}).every(
          value => typeof value === 'string',
        ) &&
        !trial.edit(
          { kind, name },
          { metadata: { annotations: { trial: 'x' } } },
        );
      return { path, blob, text, manifest, editable };
    });
}
