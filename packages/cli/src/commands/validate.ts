import {
  type Finding,
  despiteUnknown,
  hasErrors,
  validateManifest,
} from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';
import groupBy from 'lodash/groupBy';
import sortBy from 'lodash/sortBy';
import uniqBy from 'lodash/uniqBy';
import { realpathSync } from 'node:fs';
import { EXIT, type ExitCode } from '../CliError';
import { nothingFound } from '../files/findManifests';
import { kindsWith } from '../files/readCatalogue';
import { readEnvironment } from '../files/readEnvironment';
import { readProfiles } from '../files/readProfiles';
import { profilesOfSchemas, readSchemas } from '../files/readSchemas';
import { type Source, readSources } from '../files/readSources';
import { awaitsEnvironment, printFindings } from '../output/printFindings';
import type { Terminal } from '../output/Terminal';
import { excluding } from '../repository/excluding';
import { findClashes } from '../repository/findClashes';
import { findDuplicates, identityOf } from '../repository/findDuplicates';
import { noteConversion, previousVersion } from '../repository/previousVersion';
import { readBase } from '../repository/readBase';
import { type Scan, scanSources } from '../repository/scanSources';

type ValidateOptions = {
  base?: string;
  schema?: string[];
  profile?: string[];
  environment?: string;
  components?: string;
  exclude?: string[];
  strict?: boolean;
};

/** A file that is named twice, or linked to, must not clash with itself. */
function realPathOf({ file }: Source): string {
  try {
    return realpathSync.native(file);
  } catch {
    // Standard input and pipes have none.
    return file;
  }
}

function checkAll(
  { manifests, competitors = [] }: Scan,
  base: Scan | undefined,
  environment: string | undefined,
): Finding[] {
  const earlier = base?.manifests;
  const relatedTo = readEnvironment(environment);
  const before = groupBy(earlier, identityOf);
  // The newcomer is the one that must give way.
  const oldestFirst = sortBy(manifests, each => !before[identityOf(each)]);
  return [
    ...manifests.flatMap(manifest => {
      const inBase = before[identityOf(manifest)] ?? [];
      const previous = earlier ? previousVersion(manifest, inBase) : 'unknown';
      const related = relatedTo(manifest.profile);
      return [
        ...despiteUnknown(manifest.value, manifest.unknown, value =>
          validateManifest(value, manifest.profile, { related, previous }),
        ),
        ...manifest.unknown.map(({ path, cause }): Finding => ({
          severity: 'info',
          code: 'skipped',
          path,
          message: `${cause}, so it is not checked, nor what depends on it.`,
        })),
        ...noteConversion(manifest, inBase),
      ].map(manifest.locate);
    }),
    ...findDuplicates(oldestFirst),
    ...findClashes(
      [...manifests, ...competitors],
      [...(earlier ?? []), ...(base?.competitors ?? [])],
      relatedTo,
    ),
  ];
}

export function validate(
  paths: string[],
  options: ValidateOptions,
  terminal: Terminal,
): ExitCode {
  const isExcluded = excluding(options.exclude);
  const schemas = readSchemas(options.schema);
  const kinds = kindsWith(options.components);
  const profiles = [
    ...readProfiles(options.profile ?? [], schemas, kinds),
    ...profilesOfSchemas(schemas),
    ...kinds.profiles,
  ];
  const sources = paths.flatMap(path => readSources(path, isExcluded));
  const scan = scanSources(uniqBy(sources, realPathOf), profiles);
  const { manifests, findings: faults } = scan;
  // Faults in the base are not this change's.
  const earlier =
    options.base === undefined
      ? undefined
      : scanSources(readBase(options.base, paths[0], isExcluded), profiles);

  const findings = sortBy(
    [...faults, ...checkAll(scan, earlier, options.environment)],
    'file',
    'line',
  );
  // A wrong path must not pass as a clean one.
  if (manifests.length === 0 && !hasErrors(findings)) {
    findings.push(nothingFound(paths, profiles));
  }

  if (terminal.json) {
    terminal.printJson({ findings });
  } else {
    printFindings(findings, manifests.length, terminal);
  }
  terminal.annotate(findings.filter(finding => !awaitsEnvironment(finding)));
  const hasWarnings = findings.some(({ severity }) => severity === 'warning');
  return hasErrors(findings) || (options.strict && hasWarnings)
    ? EXIT.failed
    : EXIT.done;
}
