import {
  type Finding,
  type SourceDocument,
  hasErrors,
  objectOf,
  roughText,
  warningAt,
} from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';
import { invalidOption, usageError } from '../CliError';
import { describeFinding } from '../output/describeFinding';
import { parseSource } from './parseSource';
import { readSources } from './readSources';

export type SetFiles = {
  /** As they are written. `readApplicationSet` reduces one. */
  sets: (SourceDocument & { file: string; name: string })[];
  /** A warning for each file in a folder that may hold a set and is no plain YAML, such as a chart's template, for a set without a name, and for a path without one. */
  skipped: Finding[];
};

const RENDER_FIRST = 'If it is a template, render it first.';

const NO_PLAIN_NAME = warningAt(
  'metadata.name',
  'invalid-value',
  'This ApplicationSet has no plain name, and is left out.',
  RENDER_FIRST,
);

function isApplicationSet({ value }: SourceDocument): boolean {
  return (
    value.kind === 'ApplicationSet' &&
    String(value.apiVersion).startsWith('argoproj.io/')
  );
}

/** Reads the ApplicationSets in some files and folders, which must hold one. */
export function readApplicationSets(paths: string[]): SetFiles {
  const skipped: Finding[] = [];
  const sets = paths.flatMap(path => {
    const found = readSources(path).flatMap(source => {
      const { file, bytes, discovered } = source;
      if (discovered && !roughText(bytes).includes('ApplicationSet')) {
        return [];
      }
      const { documents, findings } = parseSource(source);
      if (hasErrors(findings) && !discovered) {
        throw invalidOption(findings);
      }
      skipped.push(
        ...findings.slice(0, 1).map((finding): Finding => ({
          ...finding,
          severity: 'warning',
          message: `An ApplicationSet in this file may be left out. ${finding.message}`,
          hint: RENDER_FIRST,
        })),
      );
      return documents.filter(isApplicationSet).flatMap(document => {
        const { name } = objectOf(document.value.metadata);
        if (typeof name === 'string' && /^[-.\w]{1,253}$/.test(name)) {
          return { ...document, file, name };
        }
        skipped.push(document.locate(NO_PLAIN_NAME));
        return [];
      });
    });
    if (found.length === 0 && paths.length > 1) {
      skipped.push({
        ...warningAt('', 'no-application-set', 'It holds no ApplicationSet.'),
        file: path,
      });
    }
    return found;
  });
  if (sets.length === 0) {
    const unreadable = skipped.filter(({ line }) => line !== undefined);
    throw usageError(
      [
        ...unreadable.map(describeFinding),
        `${paths.join(', ')} ${paths.length > 1 ? 'hold' : 'holds'} no ApplicationSet${unreadable.length ? ' in plain YAML' : ''}.`,
      ].join('\n'),
    );
  }
  return { sets, skipped };
}
