import {
  BUILT_IN_KINDS,
  buildProfile,
  parseDefinition,
  rbacFor,
  readYaml,
} from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';
import { type Sandbox, startSandbox } from '@cluster-registration/sandbox';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test as base } from '../support/fixtures';
import { ApiJourney } from './ApiJourney';
import { MORE_MANIFESTS, MORE_PROFILES, REFERENCE_SCHEMAS } from './apis';

const root = join(__dirname, '../..');

export const HAS_REFERENCE = Boolean(process.env.REFERENCE_DIR);

function read(...path: string[]) {
  const text = readFileSync(join(...path), 'utf8');
  return readYaml(text).documents.map(({ value }) => value);
}

export function readReference(path: string) {
  return read(process.env.REFERENCE_DIR!, 'apis', path);
}

function startWithApis(directory: string): Promise<Sandbox> {
  const apis = Object.entries(REFERENCE_SCHEMAS).map(([id, file]) => {
    const [schema] = readReference(file);
    const profile = parseDefinition(
      read(root, `examples/profiles/${id}.yaml`)[0],
      BUILT_IN_KINDS,
    );
    const rbac = rbacFor(
      profile,
      buildProfile(profile, schema, BUILT_IN_KINDS),
    );
    return { id, manifests: [schema, ...rbac] };
  });
  const profiles = apis.map(({ id }) => ({
    $include: join(root, `examples/profiles/${id}.yaml`),
  }));
  return startSandbox({
    directory,
    seed: false,
    manifests: [
      ...apis.flatMap(({ manifests }) => manifests),
      ...MORE_MANIFESTS.flatMap(each =>
        typeof each === 'string' ? readReference(each) : [each],
      ),
    ],
    appConfig: {
      clusterRegistration: { profiles: [...profiles, ...MORE_PROFILES] },
    },
  });
}

/**
 * One sandbox for all tests of other APIs. No controller of theirs runs: a test
 * writes the status itself. Each file starts with `test.skip(!HAS_REFERENCE, …)`.
 */
export const test = base.extend<{ journey: ApiJourney }, { sandbox: Sandbox }>({
  sandbox: [
    // eslint-disable-next-line no-empty-pattern
    async ({}, use, { workerIndex }) => {
      const sandbox = await startWithApis(
        join(root, `.test-results/sandbox-${workerIndex}`),
      );
      // It stands in for External Secrets, and would overwrite the tests' statuses.
      await sandbox.simulators.vault.stop();
      await use(sandbox);
      await sandbox.stop();
    },
    { scope: 'worker', timeout: 600_000 },
  ],
  journey: ({ page, sandbox }, use) => use(new ApiJourney(page, sandbox)),
});

export { expect } from '@playwright/test';
