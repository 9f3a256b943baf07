// The blocks that are marked as tested here. Each claims something that no general check knows.
import { expect, test } from '@playwright/test';
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { parse } from 'yaml';
import { expandPatches } from '../../plugins/cluster-registration-common/src/kinds/capi/classPatches';
import { missingProtection } from '../../plugins/cluster-registration-common/src/kinds/registration/import/protection';
import { readPage, root } from './pages';

function snippets(page: string): string[] {
  return readPage(page)
    .blocks.filter(({ marks }) =>
      marks['tested-in']?.endsWith('snippets.test.ts'),
    )
    .map(({ text }) => text);
}

test('the short form of an external patch becomes the long one', () => {
  const [short, long] = snippets('docs/own-api.md').map(text => parse(text));
  const handlers = Object.entries({
    discover: 'DiscoverVariables',
    generate: 'GeneratePatches',
    validate: 'ValidateTopology',
  }).map(([name, hook]) => ({
    name: `${name}.platform-extension`,
    requestHook: { hook },
  }));
  const config = {
    kind: 'ExtensionConfig',
    metadata: { name: 'platform-extension' },
    status: { handlers },
  };
  const manifest = {
    apiVersion: 'cluster.x-k8s.io/v1beta2',
    metadata: {},
    spec: short,
  };
  expect(expandPatches(manifest, [config]).spec).toEqual(long);
});

test('the annotations that protect a raw cluster are those that an import adds', () => {
  const [{ metadata }] = snippets('docs/import.md').map(text => parse(text));
  expect(metadata.annotations).toEqual(
    missingProtection({}, ['Argo CD', 'Flux']),
  );
});

test('the line for editors names a schema that is shipped', () => {
  const [, path] = snippets('docs/cli.md')[0].trim().split('$schema=');
  expect(existsSync(join(root, 'clusters/team', path))).toBe(true);
});
