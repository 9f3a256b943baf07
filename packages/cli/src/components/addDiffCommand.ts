import {
  type Finding,
  type Profile,
  hasErrors,
} from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';
import groupBy from 'lodash/groupBy';
import uniqBy from 'lodash/uniqBy';
import { resolve } from 'node:path';
import { EXIT, type ExitCode, refusalError } from '../CliError';
import { nothingFound } from '../files/findManifests';
import { kindsWith } from '../files/readCatalogue';
import { readEnvironment } from '../files/readEnvironment';
import { readSources } from '../files/readSources';
import { describeFinding } from '../output/describeFinding';
import type { Terminal } from '../output/Terminal';
import { scanSources } from '../repository/scanSources';
import type { AddCommand } from './addComponentsCommands';
import {
  type BuiltProfile,
  type ClusterChange,
  type KeyChange,
  compareCatalogues,
} from './compareCatalogues';

type DiffOptions = { base?: string; environment?: string };

const MAX_NAMES = 10;

function isBuilt(profile: Profile): profile is BuiltProfile {
  return Boolean(profile.components?.toggles);
}

function describeKey(noun: string, { key, from, to }: KeyChange): string {
  const before = from === undefined ? '(not set)' : JSON.stringify(from);
  return to === undefined
    ? `The ${noun} ${key} is no longer written, and stays ${before} on the Secret`
    : `The ${noun} ${key}: ${before} -> ${JSON.stringify(to)}`;
}

/** One line for each change, with the clusters that get it. A new component's label reaches them all. */
function describe(clusters: ClusterChange[]): string[] {
  const linesFor = (texts: (cluster: ClusterChange) => string[]): string[] => {
    const pairs = clusters.flatMap(cluster =>
      texts(cluster).map(text => ({ text, name: cluster.name })),
    );
    return Object.entries(groupBy(pairs, 'text')).map(([text, found]) => {
      const names = found.slice(0, MAX_NAMES).map(({ name }) => name);
      const more = found.length - names.length;
      return `${text}, for ${names.join(', ')}${more ? ` and ${more} more` : ''}.`;
    });
  };
  return [
    ...linesFor(each => each.labels.map(key => describeKey('label', key))),
    ...linesFor(each =>
      each.annotations.map(key => describeKey('annotation', key)),
    ),
    ...linesFor(each => each.switchedOn.map(id => `${id} is switched ON`)),
    ...linesFor(each => each.switchedOff.map(id => `${id} is switched OFF`)),
  ];
}

/** A new label that says off, of a component that was off, is what every new component brings. */
function needsAttention(cluster: ClusterChange): boolean {
  const { labels, annotations, switchedOn, switchedOff, findings } = cluster;
  return (
    labels.some(({ from }) => from !== undefined) ||
    annotations.length + switchedOn.length + switchedOff.length > 0 ||
    hasErrors(findings)
  );
}

function diff(
  file: string,
  paths: string[],
  options: DiffOptions,
  terminal: Terminal,
): ExitCode {
  const [after, before] = [file, options.base].map(
    each => kindsWith(each).profiles,
  );
  const relatedTo = readEnvironment(options.environment);
  const sources = paths.flatMap(path => readSources(path));
  const { manifests, findings: faults } = scanSources(
    uniqBy(sources, each => resolve(each.file)),
    before,
  );
  const compared = manifests.flatMap(manifest => {
    const from = manifest.profile;
    const to = after[before.indexOf(from)];
    return isBuilt(from) && isBuilt(to)
      ? compareCatalogues(manifest, [from, to], relatedTo(from))
      : [];
  });
  if (compared.length === 0 && !hasErrors(faults)) {
    throw refusalError([nothingFound(paths, before.filter(isBuilt))]);
  }

  const clusters = compared.filter(
    each =>
      needsAttention(each) || each.labels.length + each.findings.length > 0,
  );
  const affected = clusters.filter(needsAttention).length;
  const findings: Finding[] = [
    ...faults,
    ...clusters.flatMap(each => each.findings),
  ];
  terminal.printResult(
    { clusters, findings: faults },
    [
      ...describe(clusters),
      ...findings.map(describeFinding),
      `Against ${options.base ?? 'the default catalogue'}: labels change for ${clusters.filter(each => each.labels.length > 0).length} of ${compared.length} clusters. Needing a look: ${affected}.`,
      ...(options.environment === undefined
        ? ['What the clusters inherit was left out. Pass --environment.']
        : []),
    ].join('\n'),
  );
  terminal.annotate(findings);
  return affected > 0 || hasErrors(faults) ? EXIT.failed : EXIT.done;
}

export const addDiffCommand: AddCommand = (parent, terminal, finish) => {
  parent
    .command('diff')
    .description('say what a new catalogue would do to the fleet, offline')
    .argument('<file>', 'the new catalogue, or an XRD that was built from it')
    .argument('<path...>', 'files or folders with the clusters’ manifests')
    .option(
      '--base <old>',
      'the catalogue or the XRD that is in use, if not the default one',
    )
    .option(
      '--environment <file>',
      'the EnvironmentConfigs with the shared defaults',
    )
    .option('--json', 'print { clusters, findings } as JSON')
    .action((file, paths, options) =>
      finish(diff(file, paths, options, terminal)),
    );
};
