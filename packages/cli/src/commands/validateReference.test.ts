import {
  apiVersionOf,
  collectionPath,
  crdsFromXrd,
  isDefinition,
  readYaml,
  servedKinds,
  writeYaml,
} from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';
import { installCrds, startKubernetes } from '@cluster-registration/sandbox';
import { readFileSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { clusterregJson } from '../__testUtils__/clusterreg';
import { useFolder } from '../__testUtils__/files';
import { mutate } from '../__testUtils__/mutate';

const { REFERENCE_DIR, MUTANTS = '16' } = process.env;

const folder = useFolder();

function documentsUnder(root) {
  return readdirSync(root, { recursive: true })
    .filter(name => name.endsWith('.yaml'))
    .map(name => join(root, name))
    .flatMap(file =>
      readYaml(readFileSync(file, 'utf8')).documents.map(({ value }) => ({
        file,
        value,
      })),
    );
}

/** Fills in the `${…}` that an example leaves to its user. */
const filledIn = manifest =>
  JSON.parse(
    JSON.stringify(manifest)
      .replace(/"\$\{\w*COUNT[^}]*\}"/g, '1')
      .replace(/\$\{[^}]*\}/g, 'a'),
  );

async function refusalOf(client, manifest, type) {
  const { namespace = 'default' } = manifest.metadata;
  const path = collectionPath(
    type,
    type.namespaced && encodeURIComponent(namespace),
  );
  try {
    if (type.namespaced && namespace !== 'default') {
      await client.apply({
        apiVersion: 'v1',
        kind: 'Namespace',
        metadata: { name: namespace },
      });
    }
    await client.request(`${path}?dryRun=All&fieldValidation=Strict`, {
      method: 'POST',
      body: manifest,
    });
    return '';
  } catch (error) {
    if (![400, 422].includes(error.status)) throw error;
    return error.message;
  }
}

(REFERENCE_DIR ? describe : describe.skip)('with the reference', () => {
  it('gives every reference example, and mutations of it, the verdict of the API server', async () => {
    const apis = join(REFERENCE_DIR, 'apis');
    const documents = documentsUnder(apis);
    const definitions = documents
      .map(({ value }) => value)
      .filter(isDefinition);
    const kinds = definitions.flatMap(servedKinds);
    const examples = documents.flatMap(({ file, value }) => {
      const kind = kinds.find(
        ({ type }) =>
          type.kind === value.kind && apiVersionOf(type) === value.apiVersion,
      );
      return kind ? [{ file, value, kind }] : [];
    });
    const mutants = examples.flatMap(({ value, kind }, example) =>
      mutate(filledIn(value), kind.schema, Number(MUTANTS)).map(
        (mutant, at) => ({
          file: folder.write(`${example}-${at}.yaml`, writeYaml(mutant)),
          value: mutant,
          kind,
        }),
      ),
    );
    const { findings } = await clusterregJson([
      'validate',
      apis,
      folder.path,
      '--schema',
      apis,
    ]);

    const { client, stop } = await startKubernetes();
    const theirs = {};
    try {
      await installCrds(
        client,
        definitions.flatMap(each =>
          each.kind.startsWith('Composite') ? crdsFromXrd(each) : each,
        ),
      );
      for (const { file, value, kind } of [...examples, ...mutants]) {
        // The API server never sees a placeholder. The mutants have them filled in.
        if (!JSON.stringify(value).includes('${')) {
          theirs[file] ||= await refusalOf(client, value, kind.type);
        }
      }
    } finally {
      await stop();
    }

    const verdicts = Object.entries(theirs).map(([file, refusal]) => ({
      file,
      refusal,
      // The examples are alternatives, so many share a name.
      errors: findings.filter(
        each =>
          each.file === file &&
          each.severity === 'error' &&
          each.code !== 'name-taken',
      ),
    }));
    expect(
      verdicts.filter(({ refusal, errors }) => !refusal !== !errors.length),
    ).toEqual([]);
    expect(findings.filter(({ code }) => code === 'not-checked')).toEqual([]);
    const refused = verdicts.filter(({ refusal }) => refusal).length;
    expect(Math.min(refused, verdicts.length - refused)).toBeGreaterThan(
      verdicts.length / 5,
    );
  }, 300_000);
});
