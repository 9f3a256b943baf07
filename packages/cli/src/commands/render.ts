import type { JsonObject, JsonValue } from '@backstage/types';
import {
  CLUSTERBOOK_CLUSTER,
  type Catalogue,
  type ClusterRegistration,
  type ClusterbookCluster,
  type LiveResource,
  type Manifest,
  type Profile,
  type SourceDocument,
  applyDefaults,
  catalogueOf,
  compareClusterbookClusters,
  registrationProfileFor,
  renderClusterbookCluster,
  selectEnvironment,
  validateManifest,
  writeYaml,
  writtenSwitches,
} from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';
import {
  EXIT,
  type ExitCode,
  failure,
  refusalError,
  refuseErrors,
} from '../CliError';
import { describeFinding } from '../output/describeFinding';
import { chosenCatalogue } from '../files/readCatalogue';
import { readKind } from '../files/readDocuments';
import { readEnvironment } from '../files/readEnvironment';
import type { Terminal } from '../output/Terminal';

type RenderOptions = {
  environment?: string;
  components?: string;
  diff?: string;
};

function renderDocument(
  { value, locate }: SourceDocument,
  profile: Profile,
  related: LiveResource[] | undefined,
  terminal: Terminal,
): ClusterbookCluster {
  // Without a file the environment is not known, and what is missing from the result is said.
  const findings = validateManifest(value, profile, {
    related: related ?? [],
    previous: 'unknown',
  }).map(locate);
  refuseErrors(findings);
  const manifest = applyDefaults(value, profile.schema) as ClusterRegistration;
  const result = renderClusterbookCluster(
    manifest,
    related && selectEnvironment(manifest.spec, related),
    catalogueOf(profile),
  );
  if ('problem' in result) {
    const { hint } = result.problem;
    const advice = related
      ? hint
      : `${hint} If the platform has a default, pass it with --environment.`;
    throw refusalError([locate({ ...result.problem, hint: advice })]);
  }
  findings.forEach(finding => terminal.report(describeFinding(finding)));
  return result.resource;
}

function show(value: JsonValue | undefined): string {
  return value === undefined ? '(not set)' : JSON.stringify(value);
}

function printDifferences(
  rendered: ClusterbookCluster[],
  rawFile: string,
  catalogue: Catalogue,
  terminal: Terminal,
): ExitCode {
  const existing = readKind(rawFile, CLUSTERBOOK_CLUSTER).map(
    ({ value }) => value as Partial<Manifest>,
  );
  let exitCode: ExitCode = EXIT.done;
  for (const { metadata, spec } of rendered) {
    const raw =
      existing.length === 1
        ? existing[0]
        : existing.find(each => each.metadata?.name === metadata.name);
    if (!raw) {
      throw failure(
        `${rawFile} holds no ClusterbookCluster named ${metadata.name}.`,
      );
    }
    const differences = [
      ...(raw.metadata?.name === metadata.name
        ? []
        : [
            {
              path: 'metadata.name',
              from: raw.metadata?.name,
              to: metadata.name,
            },
          ]),
      ...compareClusterbookClusters(
        raw.spec ?? {},
        spec as JsonObject,
        catalogue,
      ),
    ];
    terminal.print(
      differences.length
        ? `${metadata.name} would change from ${rawFile}:`
        : `${metadata.name} has the same effect as ${rawFile}.`,
    );
    for (const { path, from, to } of differences) {
      terminal.print(`  ${path}: ${show(from)} -> ${show(to)}`);
      exitCode = EXIT.failed;
    }
    const written = differences.length
      ? []
      : writtenSwitches(raw.spec ?? {}, spec, catalogue);
    written.forEach(finding => terminal.report(describeFinding(finding)));
  }
  return exitCode;
}

export function render(
  file: string,
  options: RenderOptions,
  terminal: Terminal,
): ExitCode {
  const catalogue = chosenCatalogue(options.components);
  const profile = registrationProfileFor(catalogue);
  const related = readEnvironment(options.environment)(profile);
  const rendered = readKind(file, profile.type).map(document =>
    renderDocument(document, profile, related, terminal),
  );
  if (options.diff !== undefined) {
    return printDifferences(rendered, options.diff, catalogue, terminal);
  }
  terminal.print(rendered.map(writeYaml).join('---\n').trimEnd());
  return EXIT.done;
}
