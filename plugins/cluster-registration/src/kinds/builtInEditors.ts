import type { FC } from 'react';
import type { FormEditor, FormEditorProps } from '../api/FormEditor';
import type { SpecEditorProps } from '../form/types';

/** Ours take props that are not promised to modules, though every editor gets them. */
function editor(
  key: { profile: string } | { code: string },
  load?: () => Promise<FC<SpecEditorProps>>,
): FormEditor {
  async function loader(): ReturnType<FormEditor['loader']> {
    const [m, Editor] = await Promise.all([import('./builtInCode'), load?.()]);
    const code = m.builtInCode('code' in key ? key.code : key.profile);
    return { Editor: Editor as FC<FormEditorProps> | undefined, code };
  }
  return { ...key, loader };
}

export const BUILT_IN_EDITORS: FormEditor[] = [
  editor({ profile: 'cluster-registration' }, () =>
    import('./registration/RegistrationEditor').then(m => m.RegistrationEditor),
  ),
  editor({ profile: 'cluster' }, () =>
    import('./cluster/ClusterEditor').then(m => m.ClusterEditor),
  ),
  editor({ profile: 'rancher-cluster' }, () =>
    import('./rancher/RancherClusterEditor').then(m => m.RancherClusterEditor),
  ),
  editor({ code: 'cluster-api-cluster' }, () =>
    import('./capi/TopologyEditor').then(m => m.TopologyEditor),
  ),
  editor({ code: 'cluster-api-class' }),
];
