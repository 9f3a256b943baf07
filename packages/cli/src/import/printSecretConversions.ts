import {
  hasErrors,
  normalizeOwner,
  objectOf,
  writeYaml,
} from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';
import { EXIT, type ExitCode, failure, usageError } from '../CliError';
import { parseSource } from '../files/parseSource';
import { readProfiles } from '../files/readProfiles';
import { readSchemas } from '../files/readSchemas';
import { readSource } from '../files/readSources';
import type { Terminal } from '../output/Terminal';
import { SECRET_TYPE, convertSecret } from './convertSecret';
import type { ImportOptions } from './ImportOptions';
import { reportFindings } from './reportFindings';

function readClusterSecrets(file: string) {
  const { documents, findings } = parseSource(readSource(file));
  // A parser's message can quote the file.
  if (hasErrors(findings)) {
    const [{ line }] = findings;
    throw failure(
      `${file}${line ? `:${line}` : ''} is not valid YAML or JSON. Export it again.`,
    );
  }
  const secrets = documents
    .map(({ value }) => value)
    .filter(({ kind, metadata }) => {
      const { name, labels } = objectOf(metadata);
      return (
        kind === 'Secret' &&
        typeof name === 'string' &&
        objectOf(labels)[SECRET_TYPE] === 'cluster'
      );
    });
  if (secrets.length === 0) {
    throw failure(
      `${file} holds no Secret with the label ${SECRET_TYPE}=cluster.`,
    );
  }
  return secrets;
}

/** Prints a profile's manifest for each of Argo CD's cluster Secrets in an export. */
export function printSecretConversions(
  file: string,
  options: ImportOptions,
  terminal: Terminal,
): ExitCode {
  const owner = normalizeOwner(options.owner ?? '');
  if (!owner) {
    throw usageError(
      '--profile needs --owner, a group such as group:default/payments.',
    );
  }
  const [profile, other] = readProfiles(
    [options.profile ?? ''],
    readSchemas(options.schema),
  ).filter(each => each.argoCdCluster);
  const { components, argoCdCluster } = profile ?? {};
  if (!components || !argoCdCluster || other) {
    throw usageError(`${options.profile} must hold one profile with argoCd.`);
  }
  const all = readClusterSecrets(file).map(secret =>
    convertSecret(
      secret,
      { ...profile, components, argoCdCluster },
      { ...options, owner },
    ),
  );
  const unknown = options.only?.find(
    name => !all.some(each => each.name === name),
  );
  if (unknown !== undefined) {
    throw failure(`${file} holds no cluster named ${unknown}.`);
  }
  const chosen = all.filter(({ name }) => options.only?.includes(name) ?? true);
  const duplicate = chosen.find(
    (each, index) => chosen.findIndex(({ name }) => name === each.name) < index,
  );
  if (duplicate) {
    throw failure(`${file} holds two clusters named ${duplicate.name}.`);
  }
  const items = chosen.map(each => ({
    ...each,
    manifest: hasErrors(each.findings) ? undefined : each.manifest,
  }));
  const manifests = items.flatMap(({ manifest }) => manifest ?? []);

  reportFindings(items, terminal);
  terminal.printResult(
    { items },
    manifests.map(writeYaml).join('---\n').trimEnd(),
  );
  terminal.report(`Converted ${manifests.length} of ${items.length}.`);
  if (manifests.length > 0) {
    terminal.report(
      'No credential was copied. Before you commit a manifest, put them where it reads them, and have whatever made the Secret let go of it without deleting it.',
    );
  }
  return manifests.length === items.length ? EXIT.done : EXIT.failed;
}
