import {
  type Finding,
  type Manifest,
  type ValidationContext,
  validateManifest,
} from '@cluster-registration/backstage-plugin-cluster-registration-common';
import { resolve } from 'node:path';
import uniqBy from 'lodash/uniqBy';
import { EXIT, type ExitCode } from '../CliError';
import { describeFinding } from '../describeFinding';
import {
  type ServedDocument,
  findManifests,
  nothingFound,
} from '../files/findManifests';
import { parseSources } from '../files/parseSources';
import { readBase } from '../files/readBase';
import { readEnvironment } from '../files/readEnvironment';
import { readSources } from '../files/readSources';
import type { Terminal } from '../Terminal';

export type ValidateOptions = {
  base?: string;
  environment?: string;
  strict?: boolean;
  json?: boolean;
};

function identityOf(
  { value, profile }: ServedDocument,
  acrossNamespaces: boolean = false,
): string {
  const { name, namespace } = (value as Partial<Manifest>).metadata ?? {};
  return JSON.stringify([profile.id, acrossNamespaces ? '' : namespace, name]);
}

function findDuplicates(manifests: ServedDocument[]): Finding[] {
  const first = new Map<string, ServedDocument>();
  const blank: Finding = {
    severity: 'error',
    code: 'name-taken',
    path: 'metadata.name',
    message: '',
  };
  return manifests.flatMap(manifest => {
    const identity = identityOf(
      manifest,
      manifest.profile.nameScopes.length > 0,
    );
    const earlier = first.get(identity)?.locate(blank);
    if (!earlier) {
      first.set(identity, manifest);
      return [];
    }
    const message = `The name is already taken by ${earlier.file}:${earlier.line}.`;
    return manifest.locate({ ...blank, message, hint: 'Choose another name.' });
  });
}

function previousVersions(
  base: string | undefined,
  paths: string[],
): (manifest: ServedDocument) => ValidationContext['previous'] {
  if (base === undefined) {
    return () => 'unknown';
  }
  // Faults in the base are not this change's.
  const { manifests } = findManifests(
    parseSources(readBase(base, paths[0])).documents,
  );
  const earlier = new Map(
    manifests.map(each => [identityOf(each), each.value as Manifest]),
  );
  return manifest => {
    const old = earlier.get(identityOf(manifest));
    return old ? (manifest.profile.assumeLive?.(old) ?? old) : 'none';
  };
}

function counted(count: number, noun: string): string {
  return `${count} ${noun}${count === 1 ? '' : 's'}`;
}

export function validate(
  paths: string[],
  options: ValidateOptions,
  terminal: Terminal,
): ExitCode {
  const parsed = parseSources(
    uniqBy(paths.flatMap(readSources), ({ file }) => resolve(file)),
  );
  const { manifests, findings: nearMisses } = findManifests(parsed.documents);
  const previousOf = previousVersions(options.base, paths);
  const related = options.environment
    ? readEnvironment(options.environment)
    : undefined;

  const findings = [
    ...parsed.findings,
    ...nearMisses,
    ...manifests.flatMap(manifest =>
      validateManifest(manifest.value, manifest.profile, {
        related,
        previous: previousOf(manifest),
      }).map(manifest.locate),
    ),
    ...findDuplicates(manifests),
  ];
  const count = (severity: Finding['severity']): number =>
    findings.filter(finding => finding.severity === severity).length;
  // A wrong path must not pass as a clean one.
  if (manifests.length === 0 && count('error') === 0) {
    findings.push(nothingFound(paths));
  }

  if (options.json) {
    terminal.print(JSON.stringify({ findings }, null, 2));
  } else {
    findings.forEach(finding => terminal.print(describeFinding(finding)));
    terminal.print(
      `Checked ${counted(manifests.length, 'manifest')}: ${counted(count('error'), 'error')}, ${counted(count('warning'), 'warning')}.`,
    );
  }
  return count('error') > 0 || (options.strict && count('warning') > 0)
    ? EXIT.failed
    : EXIT.done;
}
