import { readYaml } from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';
import { readFileSync } from 'node:fs';

/** The documents of a file, read as Kubernetes reads them. */
export function readYamlFile<Resource>(file: string): Resource[] {
  const { documents, findings } = readYaml(readFileSync(file, 'utf8'));
  const [problem] = findings;
  if (problem) throw new Error(`${file}:${problem.line}: ${problem.message}`);
  return documents.map(({ value }) => value as Resource);
}
