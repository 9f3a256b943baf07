import type { JsonObject } from '@backstage/types';
import {
  CLUSTERBOOK_CLUSTER,
  type FileFault,
  ManifestFile,
  type RawCluster,
  type RawFile,
  decodeText,
  isOfKind,
  readYamlBytes,
  roughText,
} from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';
import type { GitFile } from '@cluster-registration/backstage-plugin-cluster-registration-node/alpha';
import { uniqBy } from 'lodash';
import { isUtf8 } from 'node:buffer';
import { posix } from 'node:path';
import {
  OPAQUE_FAULTS,
  toFault,
} from '../../../indexes/repository/files/faults';

import { salvage } from '../../../indexes/repository/files/salvage';

/** With the very text that was checked, so that an edit cannot land on another version. */
export type SourceFile = RawFile & {
  blob: string;
  text: string;
  fault?: FileFault;
};

const { kind } = CLUSTERBOOK_CLUSTER;

function rawClustersAmong(values: JsonObject[]): RawCluster[] {
  return values
    .filter(value => isOfKind(value, CLUSTERBOOK_CLUSTER))
    .map(value => value as RawCluster)
    .filter(({ metadata }) => typeof metadata?.name === 'string');
}

/** One entry for each ClusterbookCluster in a file. */
export function rawFilesIn(
  path: string,
  { blob, bytes, opaque }: GitFile,
): SourceFile[] {
  const unreadable = (manifest: RawCluster, fault: FileFault): SourceFile => ({
    path,
    blob,
    text: '',
    manifest,
    editable: false,
    fault,
  });
  const { name: fileName } = posix.parse(path);
  if (opaque) {
    const byName = { metadata: { name: fileName } } as RawCluster;
    return [unreadable(byName, OPAQUE_FAULTS[opaque])];
  }
  const decoded = decodeText(bytes) ?? roughText(bytes);
  if (!decoded.includes(kind)) {
    return [];
  }
  const { documents, findings } = readYamlBytes(bytes);
  // A template is not YAML until it is filled in.
  if (findings.length > 0 && !decoded.includes('{{')) {
    const salvaged = salvage(decoded, [fileName]).map(({ value }) => value);
    return uniqBy(rawClustersAmong(salvaged), 'metadata.name').map(manifest =>
      unreadable(manifest, toFault(findings[0])),
    );
  }
  const text = Buffer.from(bytes).toString();
  const trial = isUtf8(bytes) ? new ManifestFile(text) : undefined;
  return rawClustersAmong(documents.map(({ value }) => value)).map(manifest => {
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
