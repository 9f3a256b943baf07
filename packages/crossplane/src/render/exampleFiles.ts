import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { PACKAGE_DIR, REPOSITORY_DIR } from '../paths';

const EXAMPLE_ENVIRONMENT = join(
  REPOSITORY_DIR,
  'examples/crossplane/environment-config.yaml',
);

export const EXAMPLE_ENVIRONMENTS = [
  EXAMPLE_ENVIRONMENT,
  join(REPOSITORY_DIR, 'examples/crossplane/rancher/environment-config.yaml'),
];

export function exampleFiles(configuration: string): string[] {
  const folder = join(PACKAGE_DIR, configuration, 'examples');
  return readdirSync(folder)
    .filter(file => file.endsWith('.yaml'))
    .sort()
    .map(file => join(folder, file));
}
