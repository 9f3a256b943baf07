import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { clusterregJson } from '../../../packages/cli/src/__testUtils__/clusterreg';
import type { Checkout } from '../Checkout';
import { type Block, root } from '../pages';
import { EXAMPLE_SCHEMAS } from './profile';

const ENVIRONMENT = ['crossplane', 'crossplane/rancher']
  .map(folder => join(root, 'examples', folder, 'environment-config.yaml'))
  .map(file => readFileSync(file, 'utf8'))
  .join('---\n');

/** `clusterreg validate` accepts it, or gives the one error that the block claims. */
export async function checkManifest(
  { text, line, marks }: Block,
  checkout: Checkout,
): Promise<void> {
  const { findings, error } = await clusterregJson([
    'validate',
    checkout.write(`manifest-${line}.yaml`, text),
    `--environment=${checkout.write(`environment-${line}.yaml`, ENVIRONMENT)}`,
    ...EXAMPLE_SCHEMAS.map(file => `--schema=${file}`),
  ]);
  assert(!error, error?.message);
  const said = findings.map(
    ({ path, message, hint = '' }) => `${path}: ${message} ${hint}`,
  );
  assert(
    marks.error
      ? said.length === 1 && said[0].includes(marks.error)
      : said.length === 0,
    `The validator says: ${said.join('\n') || 'nothing'}`,
  );
}
