import {
  type Foreseen,
  type LiveResource,
  type Manifest,
  type Profile,
  applyDefaults,
  describeImpact,
  despiteUnknown,
  foresee,
  readApplicationSet,
  validateManifest,
} from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';
import type { Command } from 'commander';
import uniq from 'lodash/uniq';
import { EXIT, type ExitCode, failure, refuseErrors } from '../CliError';
import { readApplicationSets } from '../files/readApplicationSets';
import { componentsOption, kindsWith } from '../files/readCatalogue';
import { readEnvironment } from '../files/readEnvironment';
import { readProfiles } from '../files/readProfiles';
import { readSchemas } from '../files/readSchemas';
import { readSources } from '../files/readSources';
import { collect } from '../options/collect';
import { describeFinding } from '../output/describeFinding';
import type { Terminal } from '../output/Terminal';
import { identityOf } from '../repository/findDuplicates';
import { readBase } from '../repository/readBase';
import { type FoundManifest, scanSources } from '../repository/scanSources';

type ImpactOptions = {
  sets: string[];
  base?: string;
  environment?: string;
  components?: string;
  profile?: string[];
  schema?: string[];
};

type Registering = FoundManifest & {
  profile: Required<Pick<Profile, 'argoCd'>>;
};

const LISTS = ['created', 'removed', 'kept', 'undecided'] as const;

function readManifests(
  file: string,
  profiles: Profile[],
  relatedTo: ReturnType<typeof readEnvironment>,
): Registering[] {
  const { manifests, findings } = scanSources(readSources(file), profiles);
  const found = manifests.filter((each): each is Registering =>
    Boolean(each.profile.argoCd),
  );
  refuseErrors([
    ...findings,
    ...found.flatMap(({ value, unknown, profile, locate }) =>
      despiteUnknown(value, unknown, known =>
        validateManifest(known, profile, {
          related: relatedTo(profile),
          previous: 'unknown',
        }),
      ).map(locate),
    ),
  ]);
  if (found.length === 0) {
    throw failure(
      `${file} holds no manifest that registers a cluster with Argo CD. For a kind of your own, pass its --profile, with components.`,
    );
  }
  return found;
}

function impact(
  file: string,
  options: ImpactOptions,
  terminal: Terminal,
): ExitCode {
  const kinds = kindsWith(options.components);
  const profiles = [
    ...readProfiles(options.profile ?? [], readSchemas(options.schema), kinds),
    ...kinds.profiles,
  ];
  const relatedTo = readEnvironment(options.environment);
  const { sets: documents, skipped } = readApplicationSets(options.sets);
  const sets = documents.map(({ value }) =>
    readApplicationSet(value as unknown as LiveResource),
  );
  const manifests = readManifests(file, profiles, relatedTo);
  const { base } = options;
  const earlier =
    base === undefined
      ? undefined
      : scanSources(
          readBase(base, file, () => false),
          profiles,
        );
  // A base that cannot be read would pass for a new cluster, which removes nothing.
  const oldOf = (found: FoundManifest): FoundManifest | undefined =>
    earlier?.manifests.find(each => identityOf(each) === identityOf(found));
  if (earlier && !manifests.every(oldOf)) {
    refuseErrors(earlier.findings);
  }
  skipped.forEach(finding => terminal.report(describeFinding(finding)));

  const items = manifests.map(found => {
    const { value, profile, unknown } = found;
    const ref = (value as Manifest).metadata;
    const [before, after] = [oldOf(found)?.value, value].map(
      version =>
        version && (applyDefaults(version, profile.schema) as Manifest),
    );
    if (earlier && !before) {
      terminal.report(`${ref.name} is not in ${base}, so it counts as new.`);
    }
    for (const { path, cause } of unknown) {
      terminal.report(
        `warning: ${ref.name}: ${path}: ${cause}, so the result may be wrong.`,
      );
    }
    const foreseen: Foreseen = foresee(
      { before, after },
      profile,
      { related: relatedTo(profile) ?? [] },
      () => ({ sets }),
    );
    return { ref, impact: foreseen.impact };
  });
  if (
    !options.environment &&
    manifests.some(({ profile }) => profile.related)
  ) {
    terminal.report(
      'Labels that come from an EnvironmentConfig are left out. To count them, pass --environment.',
    );
  }
  terminal.printResult(
    Object.fromEntries(
      LISTS.map(list => [
        list,
        uniq(
          items.flatMap(item => item.impact[list].map(({ set }) => set)),
        ).sort(),
      ]),
    ),
    describeImpact(items)
      .map(({ text }) => text)
      .join('\n'),
  );
  return EXIT.done;
}

export function addImpactCommand(
  program: Command,
  terminal: Terminal,
  finish: (exitCode: ExitCode) => void,
): void {
  program
    .command('impact')
    .description(
      'say which Applications Argo CD will create and remove, offline',
    )
    .argument(
      '<file>',
      'a manifest, or a folder of them; - reads standard input',
    )
    .requiredOption(
      '--sets <path>',
      'the ApplicationSets, in a file or folder; may be repeated',
      collect,
    )
    .option(
      '--base <old>',
      'a file, folder or Git ref with the earlier version; without it the cluster is new',
    )
    .option(
      '--environment <file>',
      'the EnvironmentConfigs, for the labels that come from them',
    )
    .addOption(componentsOption())
    .option(
      '--profile <file>',
      'profiles with components, in a file or folder; may be repeated',
      collect,
    )
    .option(
      '--schema <file>',
      'the XRDs or CRDs of profiles that name no file; may be repeated',
      collect,
    )
    .option(
      '--json',
      'print { created, removed, kept, undecided } as JSON, each the names of ApplicationSets',
    )
    .action((file, options) => finish(impact(file, options, terminal)));
}
