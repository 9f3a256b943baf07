import {
  type FileFault,
  type Finding,
  YAML_LIMITS,
  decodeText,
  foldEntries,
  readYaml,
  readYamlBytes,
} from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';
import type { GitFile } from '../../../git/GitHost';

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

// Our parser lets these pass, and Kubernetes' does not. In JSON it takes the upper ones.
const CONTROL = /[^\P{Cc}\t\n\r\x85]/u;
const CONTROL_IN_JSON = /[^\P{Cc}\t\n\r\x7f-\x9f]/u;

export function toFault({ line, message, hint }: Finding): FileFault {
  return { line, message: hint ? `${message} ${hint}` : message };
}

export function findControlCharacter(text: string): FileFault | undefined {
  const found = (/^\s*{/.test(text) ? CONTROL_IN_JSON : CONTROL).exec(text);
  return found
    ? {
        line: text.slice(0, found.index).split('\n').length,
        message:
          'Kubernetes cannot read a control character in this line. Remove it.',
      }
    : undefined;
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
