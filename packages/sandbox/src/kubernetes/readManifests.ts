import { readYaml } from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Resource } from './types';

/** The Kubernetes resources in a YAML text. Other documents are passed over. */
export function parseManifests(text: string, file: string): Resource[] {
  const { documents, findings } = readYaml(text);
  if (findings.length > 0) {
    throw new Error(`${file}:${findings[0].line}: ${findings[0].message}`);
  }
  return documents
    .map(({ value }) => value as Partial<Resource>)
    .filter((value): value is Resource =>
      [value.apiVersion, value.kind, value.metadata?.name].every(
        field => typeof field === 'string',
      ),
    );
}

/** The resources in a folder's YAML files, in the order of the files' names. */
export function readManifests(folder: string): Resource[] {
  return readdirSync(folder)
    .filter(name => name.endsWith('.yaml'))
    .sort()
    .map(name => join(folder, name))
    .flatMap(file => parseManifests(readFileSync(file, 'utf8'), file));
}
