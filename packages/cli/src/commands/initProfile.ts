import {
  BUILT_IN_KINDS,
  ProfileError,
  type SchemaSource,
  buildProfile,
  draftDefinition,
  findDefinition,
  idFor,
  parseDefinition,
  rbacFor,
  writeYaml,
} from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';
import type { Command } from 'commander';
import get from 'lodash/get';
import { resolve } from 'node:path';
import { EXIT, type ExitCode, failure } from '../CliError';
import { readDocuments } from '../files/readDocuments';
import type { Terminal } from '../output/Terminal';

type InitOptions = {
  id?: string;
  kind?: string;
  apiVersion?: string;
  live?: boolean;
  rbac?: boolean;
};

function draft(file: string, options: InitOptions): string {
  const asked = { kind: options.kind, version: options.apiVersion };
  const documents = readDocuments(file).map(({ value }) => value);
  const document = findDefinition(documents, { file, ...asked });
  const { type } = buildProfile(
    { id: 'draft', schema: asked },
    document,
    BUILT_IN_KINDS,
  );

  const name = String(get(document, 'metadata.name'));
  const key = document.kind === 'CustomResourceDefinition' ? 'crd' : 'xrd';
  const schema: SchemaSource = {
    // Standard input is nowhere that the portal could read it from.
    ...(options.live || file === '-'
      ? { [key]: name }
      : { file: resolve(file) }),
    kind: type.kind,
    version: type.version,
  };
  const definition = parseDefinition(
    { id: options.id ?? idFor(type, BUILT_IN_KINDS.profiles), schema },
    BUILT_IN_KINDS,
  );
  return options.rbac
    ? rbacFor(definition, { type }).map(writeYaml).join('---\n')
    : draftDefinition(
        buildProfile(definition, document, BUILT_IN_KINDS),
        schema,
      );
}

function initProfile(
  file: string,
  options: InitOptions,
  terminal: Terminal,
): ExitCode {
  try {
    terminal.print(draft(file, options).trimEnd());
  } catch (error) {
    if (!(error instanceof ProfileError)) {
      throw error;
    }
    const lines = error.findings.map(({ message, hint = '' }) =>
      `${message} ${hint.replace('schema.kind', '--kind')}`.trim(),
    );
    throw failure(lines.join('\n'));
  }
  return EXIT.done;
}

export function addProfileCommands(
  program: Command,
  terminal: Terminal,
  finish: (exitCode: ExitCode) => void,
): void {
  program
    .command('profile')
    .description('work with the profiles that serve further kinds')
    .command('init')
    .description('print a first profile for an XRD or a CRD')
    .argument('<schema>', 'a file with the XRD or CRD; - reads standard input')
    .option('--id <id>', 'the profile’s id, in place of one from the kind')
    .option('--kind <kind>', 'a kind other than the claim, or one of several')
    .option('--api-version <version>', 'another served version, such as v1')
    .option('--live', 'have the portal read the schema from the cluster')
    .option('--rbac', 'print the roles that the portal needs for it instead')
    .action((file, options) => finish(initProfile(file, options, terminal)));
}
