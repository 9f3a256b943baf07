import {
  type ChangeDraft,
  type Finding,
  ManifestFile,
  errorAt,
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
export async function editFiles(
  edits: Edit[],
  texts: Map<string, TextFile>,
): Promise<{ files: EditedFile[]; problems: Map<Edit, Finding> }> {
  const opened = new Map<string, ManifestFile>();
  const problems = new Map<Edit, Finding>();
  const withSecret = new Set<string>();
  for (const edit of edits) {
    const { file, context } = edit.found;
    const { path } = file;
    const text = texts.get(path)?.text;
    if (text === undefined) {
      const message = `${path} is not UTF-8, so it cannot be edited safely.`;
      problems.set(
        edit,
        errorAt('', 'unreadable', message, 'Save it as UTF-8.'),
      );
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
    const { text: before = '', blob: replaces = '' } = texts.get(path) ?? {};
    const holdsSecret = withSecret.has(path);
    return content === before
      ? []
      : { path, before, content, replaces, holdsSecret };
  });
  return { files, problems };
}
