import {
  type Finding,
  type YamlFile,
  readYamlBytes,
} from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';
import type { Source } from './readSources';

/** The documents of a file, each able to say where in which file a finding is. */
export function parseSource({ file, bytes }: Source): YamlFile {
  const inFile = (finding: Finding): Finding => ({ ...finding, file });
  const { documents, findings } = readYamlBytes(bytes);
  return {
    documents: documents.map(({ value, misreadings, locate }) => ({
      value,
      misreadings: misreadings.map(inFile),
      locate: finding => inFile(locate(finding)),
    })),
    findings: findings.map(inFile),
  };
}
