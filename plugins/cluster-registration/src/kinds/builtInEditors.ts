import type { FC } from 'react';
import type { FormEditor, FormEditorProps } from '../api/FormEditor';
import type { SpecEditorProps } from '../form/types';

/** Ours take props that are not promised to modules, though every editor gets them. */
function loader(
  name: string,
  load?: () => Promise<FC<SpecEditorProps>>,
): FormEditor['loader'] {
  return async () => {
    const [{ builtInCode }, Editor] = await Promise.all([
      import('./builtInCode'),
      load?.(),
    ]);
    return {
      Editor: Editor as FC<FormEditorProps> | undefined,
      code: builtInCode(name),
    };
  };
}

const forProfile = (...args: Parameters<typeof loader>): FormEditor => ({
  profile: args[0],
  loader: loader(...args),
});

const forCode = (...args: Parameters<typeof loader>): FormEditor => ({
  code: args[0],
  loader: loader(...args),
});

export const BUILT_IN_EDITORS: FormEditor[] = [
  forProfile('cluster-registration', () =>
    import('./registration/RegistrationEditor').then(m => m.RegistrationEditor),
  ),
  forProfile('cluster', () =>
    import('./cluster/ClusterEditor').then(m => m.ClusterEditor),
  ),
  forProfile('rancher-cluster', () =>
    import('./rancher/RancherClusterEditor').then(m => m.RancherClusterEditor),
  ),
  forCode('cluster-api-cluster', () =>
    import('./capi/TopologyEditor').then(m => m.TopologyEditor),
  ),
  forCode('cluster-api-class'),
];
