import {
  CLUSTERBOOK_CLUSTER,
  acceptDifferences,
  carryComments,
  convertCluster,
  decodeText,
  hasErrors,
  normalizeOwner,
  readComments,
  registrationProfileFor,
  writeYaml,
} from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';
import { EXIT, type ExitCode, usageError } from '../CliError';
import { chosenCatalogue } from '../files/readCatalogue';
import { readEnvironment } from '../files/readEnvironment';
import { readSource } from '../files/readSources';
import type { Terminal } from '../output/Terminal';
import type { ImportOptions } from './ImportOptions';
import { readRawClusters } from './readRawClusters';
import { readSecrets } from './readSecrets';
import { reportFindings } from './reportFindings';

/** Prints the registration of each cluster that is kept whole, or whose differences are accepted. */
export function printConversions(
  file: string,
  options: ImportOptions,
  terminal: Terminal,
): ExitCode {
  const owner = options.owner && normalizeOwner(options.owner);
  if (options.owner !== undefined && !owner) {
    throw usageError('--owner takes a group, such as group:default/payments.');
  }
  const profile = registrationProfileFor(chosenCatalogue(options.components));
  const related = readEnvironment(options.environment)(profile);
  const secrets = readSecrets(options.secret);
  const { namespace, accept } = options;

  const source = readSource(file);
  const items = readRawClusters(file, options.only, source).map(
    ({ name, value, locate }) => {
      const conversion = convertCluster(value, {
        profile,
        owner,
        namespace,
        related,
        secrets,
      });
      const findings = [
        ...acceptDifferences(
          name,
          conversion.findings,
          accept ? 'all' : [],
        ).map(locate),
        ...conversion.validation,
      ];
      const manifest = hasErrors(findings) ? undefined : conversion.manifest;
      return { name, manifest, findings };
    },
  );
  const comments = readComments(decodeText(source.bytes) ?? '');
  const { kind } = CLUSTERBOOK_CLUSTER;
  const manifests = items.flatMap(({ name, manifest }) =>
    manifest
      ? carryComments(comments, { kind, name }, writeYaml(manifest))
      : [],
  );

  reportFindings(items, terminal);
  terminal.printResult({ items }, manifests.join('---\n').trimEnd());
  terminal.report(`Converted ${manifests.length} of ${items.length}.`);
  if (manifests.length > 0) {
    if (!related) {
      terminal.report(
        'Not checked: which labels, annotations and settings the environment would add. Pass --environment.',
      );
    }
    terminal.report(
      'Do not just swap the files: pruning a raw resource deregisters its cluster. --propose hands over in safe steps.',
    );
  }
  return manifests.length === items.length ? EXIT.done : EXIT.failed;
}
