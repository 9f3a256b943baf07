import type {
  ProfileCode,
  ProfileData,
} from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';
import type { FormEditor } from '../api/FormEditor';
import { ProfileEditor } from './profile/ProfileEditor';
import { noteSecretFields } from './session/safeToKeep';
import type { Editor } from './types';

export type LoadedEditor = {
  Editor: Editor;
  code?: ProfileCode;
};

/** Each part comes from the editor for the profile's id, or else from the one for its code. */
export async function loadEditor(
  profile: ProfileData,
  editors: FormEditor[],
): Promise<LoadedEditor> {
  const { id, code } = profile;
  noteSecretFields(profile);
  const load = (key: 'profile' | 'code', name?: string) => {
    const [editor, duplicate] = editors.filter(
      each => name && each[key] === name,
    );
    if (duplicate) {
      throw new Error(
        `The app has two editors for the ${key} "${name}". Remove one.`,
      );
    }
    return editor?.loader();
  };
  const [own, shared] = await Promise.all([
    load('profile', id),
    load('code', code),
  ]);
  return {
    Editor: own?.Editor ?? shared?.Editor ?? ProfileEditor,
    code: own?.code ?? shared?.code,
  };
}
