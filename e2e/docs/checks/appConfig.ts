import { ConfigReader } from '@backstage/config';
import {
  type ConfigSchema,
  FileConfigSource,
  loadConfigSchema,
} from '@backstage/config-loader';
import assert from 'node:assert/strict';
import { join } from 'node:path';
import { readTargets } from '../../../plugins/cluster-registration-backend/src/config/readTargets';
import { readDefinitions } from '../../../plugins/cluster-registration-backend/src/registry/profiles/readDefinitions';
import { BUILT_IN_KINDS } from '../../../plugins/cluster-registration-common/src/kinds/builtInProfiles';
import type { Checkout } from '../Checkout';
import { type Block, root } from '../pages';
import { compileProfile } from './profile';

/** What a snippet's target may leave out. */
const TARGET = {
  id: 'fleet',
  repository: 'https://git.example.org/platform/fleet',
  kubernetes: { cluster: 'management' },
};

let schema: Promise<ConfigSchema>;

/** Backstage's and ours, as the portal has them, but strict about unknown keys. */
export function configSchema(): Promise<ConfigSchema> {
  schema ??= loadConfigSchema({
    dependencies: [],
    packagePaths: ['app', 'backend'].map(name =>
      join(root, 'packages', name, 'package.json'),
    ),
    noUndeclaredProperties: true,
  });
  return schema;
}

/** Through Backstage's loader, for `$include` and `${VARIABLE}`. */
async function load(path: string) {
  const source = FileConfigSource.create({
    path,
    watch: false,
    substitutionFunc: async name => name,
  });
  const { value } = await source.readConfigData().next();
  return value.configs[0].data;
}

/** The block is laid over the sandbox's configuration, which supplies the keys that Backstage requires. */
export async function checkAppConfig(
  { text, line }: Block,
  checkout: Checkout,
): Promise<void> {
  const { app, backend, kubernetes } = await load(
    join(root, 'app-config.yaml'),
  );
  const data = await load(checkout.write(`app-config.${line}.yaml`, text));
  const ours = data.clusterRegistration;
  if (ours?.targets) {
    ours.targets = ours.targets.map(target => ({
      ...TARGET,
      ...target,
      kubernetes: { ...TARGET.kubernetes, ...target.kubernetes },
    }));
  }
  const required = {
    app: { baseUrl: app.baseUrl },
    backend: { baseUrl: backend.baseUrl, database: backend.database },
    kubernetes,
  };
  (await configSchema()).process([
    { context: 'app-config.yaml', data: required },
    { context: 'the block', data },
  ]);

  const config = new ConfigReader(data);
  const targets = readTargets(config).map(({ id }) => id);
  for (const profile of readDefinitions(config, targets, BUILT_IN_KINDS)) {
    assert(profile.definition, profile.problem);
    compileProfile(profile.definition);
  }
}
