import { existsSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { PACKAGE_DIR } from './paths';
import { readYamlFile } from './readYamlFile';
import type { Composition, Configuration, Xrd } from './types';

/** Reads the shipped YAML of every folder that has a `crossplane.yaml`. */
export function loadConfigurations(): Configuration[] {
  return readdirSync(PACKAGE_DIR)
    .filter(name => existsSync(join(PACKAGE_DIR, name, 'crossplane.yaml')))
    .sort()
    .map(name => {
      const apis = join(PACKAGE_DIR, name, 'apis');
      const [xrd] = readYamlFile<Xrd>(join(apis, 'definition.yaml'));
      const [composition] = readYamlFile<Composition>(
        join(apis, 'composition.yaml'),
      );
      return { name, xrd, composition };
    });
}
