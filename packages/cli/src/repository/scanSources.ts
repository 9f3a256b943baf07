import {
  BUILT_IN_PROFILES,
  type Finding,
  type Manifest,
  type Profile,
  type CompetingKind,
  SKIP_MARKER,
  type SourceDocument,
  type UnknownField,
  YAML_LIMITS,
  asApplied,
  isOfKind,
  roughText,
} from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';
import escapeRegExp from 'lodash/escapeRegExp';
import uniq from 'lodash/uniq';
import { type ServedDocument, findManifests } from '../files/findManifests';
import { parseSource } from '../files/parseSource';
import type { Source } from '../files/readSources';
import { keyOf, kustomizationsIn } from './kustomizationsIn';
import { failsAsTemplate, isChartTemplate } from './templates';

/** Its value is what the tools make of it, as far as the files tell. */
export type FoundManifest = ServedDocument & {
  file: string;
  unknown: UnknownField[];
};

/** Of a kind that is not checked, but claims what our manifests do. */
export type FoundCompetitor = SourceDocument & {
  file: string;
  kind: CompetingKind;
};

export type Scan = {
  manifests: FoundManifest[];
  competitors?: FoundCompetitor[];
  findings: Finding[];
};

function skipped(
  { file }: Source,
  severity: Finding['severity'],
  message: string,
  hint?: string,
): Scan {
  const finding = { severity, code: 'skipped', path: '', message, hint, file };
  return { manifests: [], findings: [finding] };
}

function findSkipMarker({ file }: Source, text: string): Finding[] {
  const at = text.indexOf(SKIP_MARKER);
  return at < 0
    ? []
    : [
        {
          severity: 'error',
          code: 'unsafe-text',
          path: '',
          message: `"${SKIP_MARKER}" would make Argo CD ignore the whole file, and prune what it holds.`,
          hint: 'Remove it, or pass --exclude for a file that is not meant to be applied.',
          file,
          line: text.slice(0, at).split('\n').length,
        },
      ];
}

/**
 * Finds our manifests among the files of a repository. Whatever else lives
 * there, and however broken it is, is not ours to check.
 */
export function scanSources(
  sources: Source[],
  profiles: readonly Profile[] = BUILT_IN_PROFILES,
): Scan {
  const anyOf = (part: 'group' | 'kind'): string =>
    `(?:${profiles.map(({ type }) => escapeRegExp(type[part])).join('|')})`;
  const ourApi = new RegExp(`(?<![\\w.-])${anyOf('group')}\\\\?/v\\d`);
  const ourWords = new RegExp(`${anyOf('group')}|${anyOf('kind')}`);
  const competingKinds = uniq(
    profiles.flatMap(each => each.competingKinds ?? []),
  );
  const kustomizations = kustomizationsIn(sources);
  const loaded = kustomizations.loadedFor(['']);

  function scan(source: Source): Scan {
    const text = roughText(source.bytes);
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
    const key = keyOf(source);
    if (namesOurApi && loaded.has(key) && !kustomizations.listing(key).length) {
      return skipped(
        source,
        'info',
        'A Kustomize patch is checked only as part of the manifests that it applies to.',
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
    const builds = manifests.map(({ value }) =>
      kustomizations.build(key, value),
    );
    return {
      manifests: manifests.map((each, at) => {
        const { manifest, transformed } = asApplied(
          each.value as Manifest,
          builds[at],
          false,
        );
        const unknown = transformed?.unknown ?? [];
        return { ...each, value: manifest, file: source.file, unknown };
      }),
      competitors: competingKinds.flatMap(kind =>
        documents
          .filter(({ value }) => isOfKind(value, kind.type))
          .map(each => ({ ...each, file: source.file, kind })),
      ),
      findings: [
        ...(ownsFaults ? faults : []),
        ...findings,
        ...manifests.flatMap(({ locate }, at) =>
          builds[at]
            .flatMap(({ failure }) => failure ?? [])
            .map(({ file, reason }) =>
              locate({
                severity: 'error',
                code: 'kustomized',
                path: '',
                message: `Kustomize cannot build this: in ${file}, ${reason}.`,
              }),
            ),
        ),
        ...(manifests.length > 0 ? findSkipMarker(source, text) : []),
      ],
    };
  }

  const scans = sources.map(scan);
  // A broken kustomization is reported once it lists one of our manifests.
  const parents = new Set(
    sources
      .filter((_, at) => scans[at].manifests.length > 0)
      .flatMap(source => kustomizations.listing(keyOf(source))),
  );
  sources.forEach((source, at) => {
    const key = keyOf(source);
    if (parents.has(key) && kustomizations.get(key)?.unreadable) {
      scans[at] = { manifests: [], findings: parseSource(source).findings };
    }
  });
  return {
    manifests: scans.flatMap(({ manifests }) => manifests),
    competitors: scans.flatMap(({ competitors = [] }) => competitors),
    findings: scans.flatMap(({ findings }) => findings),
  };
}
