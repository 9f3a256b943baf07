import {
  BUILT_IN_PROFILES,
  type Finding,
  type Profile,
  YAML_LIMITS,
} from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';
import escapeRegExp from 'lodash/escapeRegExp';
import { resolve } from 'node:path';
import { type ServedDocument, findManifests } from '../files/findManifests';
import { parseSource } from '../files/parseSource';
import type { Source } from '../files/readSources';
import { kustomizePatches } from './kustomizePatches';
import { failsAsTemplate, isChartTemplate } from './templates';

export type FoundManifest = ServedDocument & { file: string };

type Scan = { manifests: FoundManifest[]; findings: Finding[] };

/** Enough to search a file for ASCII words, whatever its encoding. */
function roughText({ bytes }: Source): string {
  return Buffer.from(bytes).toString('latin1').replaceAll('\0', '');
}

function skipped(
  { file }: Source,
  severity: Finding['severity'],
  message: string,
  hint?: string,
): Scan {
  const finding = { severity, code: 'skipped', path: '', message, hint, file };
  return { manifests: [], findings: [finding] };
}

/**
 * Finds our manifests among the files of a repository. Whatever else lives
 * there, and however broken it is, is not ours to judge.
 */
export function scanSources(
  sources: Source[],
  profiles: readonly Profile[] = BUILT_IN_PROFILES,
): Scan {
  const anyOf = (part: 'group' | 'kind'): string =>
    `(?:${profiles.map(({ type }) => escapeRegExp(type[part])).join('|')})`;
  const ourApi = new RegExp(`(?<![\\w.-])${anyOf('group')}\\\\?/v\\d`);
  const ourWords = new RegExp(`${anyOf('group')}|${anyOf('kind')}`);
  const patches = kustomizePatches(sources);

  function scan(source: Source): Scan {
    const text = roughText(source);
    const namesOurApi = ourApi.test(text);
    if (
      source.discovered &&
      !namesOurApi &&
      source.bytes.length > YAML_LIMITS.size
    ) {
      return skipped(source, 'info', 'The file is too large to be searched.');
    }
    if (source.discovered && !ourWords.test(text)) {
      return { manifests: [], findings: [] };
    }
    if (namesOurApi && patches.has(resolve(source.file))) {
      return skipped(
        source,
        'info',
        'A Kustomize patch is not checked.',
        'Pipe kustomize build into clusterreg validate -.',
      );
    }
    if (namesOurApi && isChartTemplate(source.file, text)) {
      return skipped(
        source,
        'info',
        'A Helm template is not checked.',
        'Pipe helm template into clusterreg validate -.',
      );
    }

    const { documents, findings: faults } = parseSource(source);
    const { manifests, findings } = findManifests(documents, profiles);
    const isTemplate = faults.length > 0 && failsAsTemplate(text, faults[0]);
    if (isTemplate && namesOurApi) {
      return skipped(
        source,
        'warning',
        'This looks like a template, and is not checked.',
        'Pass --exclude for it, or put a value that starts with {{ in quotes.',
      );
    }
    const ownsFaults = namesOurApi || !(source.discovered || isTemplate);
    return {
      manifests: manifests.map(each => ({ ...each, file: source.file })),
      findings: [...(ownsFaults ? faults : []), ...findings],
    };
  }

  const scans = sources.map(scan);
  return {
    manifests: scans.flatMap(({ manifests }) => manifests),
    findings: scans.flatMap(({ findings }) => findings),
  };
}
