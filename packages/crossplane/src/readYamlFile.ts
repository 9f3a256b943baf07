import { readFileSync } from 'node:fs';
import { parseAllDocuments } from 'yaml';

/** The documents of a file, read as Kubernetes reads them. */
export function readYamlFile<Resource>(file: string): Resource[] {
  return parseAllDocuments(readFileSync(file, 'utf8'), { version: '1.1' })
    .map(document => {
      const [error] = document.errors;
      if (error) throw new Error(`${file}: ${error.message}`);
      return document.toJS();
    })
    .filter(Boolean);
}
