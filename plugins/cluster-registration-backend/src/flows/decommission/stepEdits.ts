import {
  type ChangeSubject,
  type Finding,
  type MergedFile,
  DECOMMISSION_ANNOTATION,
  draftFileChange,
  editManifest,
  hasErrors,
  removeManifest,
  selectorOf,
  sourceOf,
} from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';
import type { Commit } from '@cluster-registration/backstage-plugin-cluster-registration-node/alpha';
import { ownersOf } from '../../auth/access';
import { nameKey } from '../../indexes/nameKey';
import type { RepositoryIndex } from '../../indexes/repository/RepositoryIndex';
import { ChangeChecker } from '../change/ChangeChecker';
import { folderEdits } from '../edits/folderEdits';
import { type EditableFile, readTextFile } from '../edits/readTextFiles';
import { refusal } from '../refusal';
import type { Decommission } from './readDecommission';

type StepEdits = { files: Commit['files']; findings: Finding[] };

/** The edits that take one document out of Git. Its file goes too, if it holds no other. */
async function removalOf(
  file: MergedFile,
  { text, blob }: EditableFile,
  hasNamesake: boolean,
  repository: RepositoryIndex,
): Promise<StepEdits> {
  const { path } = file;
  const { text: content, problem } = removeManifest(text, selectorOf(file));
  if (problem && repository.tools.kustomizations.isInChart(path)) {
    const message = `${path} is a Helm template, which the portal cannot edit.`;
    throw refusal([
      { ...problem, message, hint: 'Remove the resource by hand.' },
    ]);
  }
  if (problem) {
    throw refusal([{ ...problem, file: path }]);
  }
  return folderEdits(
    [{ path, content: content || undefined, replaces: blob }],
    [{ path, manifest: sourceOf(file), withFile: !content, hasNamesake }],
    repository,
  );
}

/** The files of one step: a preparation, which is checked as any change is, or else the removal. */
export async function stepEdits(
  { target, profile, caller, live, plan: { ref, preparations } }: Decommission,
  file: MergedFile,
  mode: string,
  step: string,
): Promise<StepEdits> {
  const { config, repository, cluster } = target;
  const { path, manifest } = file;
  const hasNamesake = repository
    .named(nameKey(ref))
    .some(each => each.merged && each.ref.namespace !== ref.namespace);
  const current = await readTextFile(repository, path);
  // Also before a preparation, which must not take apart what cannot be removed in the end.
  const removal = await removalOf(file, current, hasNamesake, repository);
  const preparation = preparations[mode].find(({ id }) => id === step);
  if (!preparation) {
    return removal;
  }

  const subject: ChangeSubject = {
    ref,
    manifest,
    live: live ?? 'absent',
    owners: ownersOf(config, ref.namespace),
  };
  const metadata = { annotations: { [DECOMMISSION_ANNOTATION]: mode } };
  const draft = draftFileChange(
    subject,
    { ...preparation.patch, metadata },
    {
      profile,
      target: caller.viewOf(config, 'decommission'),
      related: cluster.related(profile.id),
      writer: 'decommissioning',
    },
    file,
    repository.tools.kustomizations,
  );
  const findings = hasErrors(draft.findings)
    ? draft.findings
    : (await new ChangeChecker(target).check(draft, subject, profile)).findings;
  if (hasErrors(findings)) {
    throw refusal(findings);
  }
  const { text: content, problem } = editManifest(
    current.text,
    selectorOf(file),
    draft.patch,
  );
  if (problem) {
    throw refusal([{ ...problem, file: path }]);
  }
  return { files: [{ path, content, replaces: current.blob }], findings };
}
