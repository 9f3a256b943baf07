import {
  type Finding,
  formatPath,
  settingPath,
} from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';
import { describePattern } from './describePattern';
import { type Named, fieldTitle } from './fieldTitle';

export type ShownFinding = Finding & {
  /** What the form calls the field. */
  field?: string;
};

const PATH = String.raw`(?:spec|metadata)(?:\.[A-Za-z_][\w-]*|\[\d+\]|\["[^"]*"\])+`;
// The first arm passes over what the person typed, which stands in quotes.
const PATHS = new RegExp(
  String.raw`"(?:[^"\\]|\\.)*"|( \(${PATH}\))|(?<![\w./-])(${PATH})`,
  'g',
);

// Their own hints speak of YAML.
const HINTS: Record<string, string> = {
  'component-as-label':
    'Untick the component and tick it again, to replace the label.',
};

function withoutPattern(hint: string): string {
  const [, about, pattern] = /^(.*?) ?It must match (.+)$/s.exec(hint) ?? [];
  if (!pattern) {
    return hint;
  }
  const words = describePattern(pattern);
  if (words) {
    return `${about} ${words}`.trim();
  }
  // With nothing else to go by, the pattern is better than no help.
  return /such as|as in|e\.g\.|example/i.test(about) ? about : hint;
}

/** Findings are worded for a file. This words one for a form, whose fields have titles. */
export function inFormWords(
  finding: ShownFinding,
  profile?: Named,
): ShownFinding {
  const { code, path, message, hint } = finding;
  if (finding.field !== undefined) {
    return finding;
  }
  // It has no input, and shows only in the file.
  if (code === 'unknown-field') {
    return { ...finding, field: path };
  }
  const reword = (text: string): string =>
    text.replace(PATHS, (all, aside, named) => {
      if (aside) {
        return '';
      }
      return named ? `“${fieldTitle(named, profile)}”` : all;
    });
  const field = fieldTitle(path, profile);
  const setting = profile?.components?.catalogue.settings.find(
    each => formatPath(settingPath(profile, each)) === path,
  );
  return {
    ...finding,
    field,
    message: reword(
      setting
        ? message.replace(`needs ${setting.path},`, `needs “${field}”,`)
        : message,
    ),
    hint: HINTS[code] ?? (hint && reword(withoutPattern(hint))),
  };
}

/** For where the field is not evident. A message that names it needs no more. */
export function fieldToName({ field = '', message }: ShownFinding): string {
  return message.includes(field) ? '' : field;
}

/** One line that names the field, the problem and what to do. */
export function findingLine(finding: Finding, profile?: Named): string {
  const shown = inFormWords(finding, profile);
  const field = fieldToName(shown);
  return [field && `${field}:`, shown.message, shown.hint]
    .filter(Boolean)
    .join(' ');
}
