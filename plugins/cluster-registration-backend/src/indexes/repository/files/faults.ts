import {
  type FileFault,
  type Finding,
  YAML_LIMITS,
  decodeText,
  foldEntries,
  readYaml,
  readYamlBytes,
} from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';
import type { GitFile } from '@cluster-registration/backstage-plugin-cluster-registration-node/alpha';

export const OPAQUE_FAULTS: Record<
  NonNullable<GitFile['opaque']>,
  FileFault
> = {
  link: {
    message:
      'It is a symbolic link, which the portal does not follow. Put what it leads to in its place.',
  },
  submodule: {
    message:
      'It is a submodule, which the portal does not read. Keep the manifests in this repository.',
  },
  oversized: {
    message: `The file is larger than ${YAML_LIMITS.size / 2 ** 20} MiB. Split it.`,
  },
};

export function toFault({
  line,
  message,
  hint,
}: Pick<Finding, 'line' | 'message' | 'hint'>): FileFault {
  return { line, message: hint ? `${message} ${hint}` : message };
}

export function kustomizationFault({
  bytes,
  opaque,
}: GitFile): FileFault | undefined {
  if (opaque) {
    return OPAQUE_FAULTS[opaque];
  }
  const text = decodeText(bytes);
  // It grows with the fleet, so it is parsed whole only for the line of a fault.
  if (text && !readYaml(foldEntries(text, '').text).findings.length) {
    return undefined;
  }
  return readYamlBytes(bytes).findings.map(toFault)[0];
}
