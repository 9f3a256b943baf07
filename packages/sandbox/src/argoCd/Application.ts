import type { KubernetesClient } from '../kubernetes/KubernetesClient';
import { ignoreNotFound } from '../kubernetes/KubernetesError';
import type { Resource } from '../kubernetes/types';

export const REFRESH = 'argocd.argoproj.io/refresh';

type Spec = {
  project: string;
  source?: { repoURL: string };
  destination: { server?: string; name?: string };
};

/** As much of one as the sandbox reads. */
export type Application = Resource<Spec, { sync?: { revision?: string } }> & {
  spec: Spec;
};

/** Has Argo CD compare it with Git now. */
export async function refresh(
  client: KubernetesClient,
  application: Application,
): Promise<void> {
  await client
    .patch(application, { metadata: { annotations: { [REFRESH]: 'normal' } } })
    .catch(ignoreNotFound);
}
