import {
  type ChangeDraft,
  type Finding,
  ManifestFile,
  findSecrets,
  selectorOf,
  sourceOf,
} from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';
import { setImmediate as yieldTurn } from 'node:timers/promises';
import type { TextFile } from '../edits/readTextFiles';
import type { Found } from './findSubject';

export type Edit = { found: Found; draft: ChangeDraft };

export type EditedFile = {
  path: string;
  before: string;
  content: string;
  replaces: string;
  /** Its diff would show it. */
  holdsSecret: boolean;
};

/** Makes edits in one target's files, of which each may hold several resources. */
export async function editFiles<Each extends Edit>(
  edits: Each[],
  texts: Map<string, TextFile>,
): Promise<{ files: EditedFile[]; problems: Map<Each, Finding> }> {
  const opened = new Map<string, ManifestFile>();
  const problems = new Map<Each, Finding>();
  const withSecret = new Set<string>();
  for (const edit of edits) {
    const { file, context } = edit.found;
    const { path } = file;
    const text = texts.get(path)?.text;
    if (text === undefined) {
      problems.set(edit, {
        severity: 'error',
        code: 'unreadable',
        path: '',
        message: `${path} is not UTF-8, so it cannot be edited safely.`,
        hint: 'Save it as UTF-8.',
      });
      continue;
    }
    const editor = opened.get(path) ?? new ManifestFile(text);
    opened.set(path, editor);
    if (findSecrets(sourceOf(file), context.profile).length) {
      withSecret.add(path);
    }
    const problem = editor.edit(
      selectorOf(file),
      edit.draft.patch,
      context.profile.schema,
    );
    if (problem) {
      problems.set(edit, { ...problem, file: path });
    }
    // A large change takes seconds, and the portal has to answer meanwhile.
    await yieldTurn();
  }
  const files = [...opened].flatMap(([path, { text: content }]) => {
    const { text: before = '', blob = '' } = texts.get(path) ?? {};
    return content === before
      ? []
      : [
          {
            path,
            before,
            content,
            replaces: blob,
            holdsSecret: withSecret.has(path),
          },
        ];
  });
  return { files, problems };
}
