import { useApi } from '@backstage/core-plugin-api';
import {
  type ChangeSubjectResponse,
  type DraftContext,
  type Locks,
  lockedFields,
  parseResourceRef,
  withCode,
} from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';
import { formEditorsApiRef } from '../../api/formEditorsApiRef';
import {
  type BackendQuery,
  untilAnswered,
  useBackendQuery,
} from '../../api/useBackendQuery';
import { type LoadedEditor, loadEditor } from '../../form/loadEditor';

export type LoadedSubject = Pick<ChangeSubjectResponse, 'subject' | 'file'> & {
  context: DraftContext;
  Editor: LoadedEditor['Editor'];
  locks: Locks;
};

/** Reads a resource once for each value of `reloads`, so that the form stays still until the person asks. */
export function useSubject(
  resource: string,
  reloads: number,
): BackendQuery<LoadedSubject> {
  const { editors } = useApi(formEditorsApiRef);
  return useBackendQuery(
    ['subject', resource, reloads],
    async (api, signal) => {
      const ref = parseResourceRef(resource);
      if (!ref) {
        throw new Error(`"${resource}" is not the name of a resource.`);
      }
      const [{ subject, file, target, related }, form] = await Promise.all([
        api.getChangeSubject(resource, signal),
        api.getForm(ref.profile, signal),
      ]);
      const { Editor, code } = await loadEditor(form.profile, editors);
      const profile = withCode(
        form.targets.find(({ id }) => id === ref.target)?.profile ??
          form.profile,
        code,
      );
      return {
        subject,
        file,
        context: { profile, target, related },
        Editor,
        locks: lockedFields(subject, profile),
      };
    },
    { pollMs: untilAnswered },
  );
}
