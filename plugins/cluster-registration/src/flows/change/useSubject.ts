import { useApi } from '@backstage/core-plugin-api';
import {
  type ChangeSubjectResponse,
  type DraftContext,
  type Locks,
  lockedFields,
  parseResourceRef,
  withCode,
} from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';
import useAsyncRetry, {
  type AsyncStateRetry,
} from 'react-use/esm/useAsyncRetry';
import { clusterRegistrationApiRef } from '../../api/ClusterRegistrationApi';

export type Opened = Pick<ChangeSubjectResponse, 'subject' | 'file'> & {
  context: DraftContext;
  locks: Locks;
};

/** Reads a resource once, so that what the person sees stays still until they ask. */
export function useSubject(resource: string): AsyncStateRetry<Opened> {
  const api = useApi(clusterRegistrationApiRef);
  return useAsyncRetry(async () => {
    const ref = parseResourceRef(resource);
    if (!ref) {
      throw new Error(`"${resource}" is not the name of a resource.`);
    }
    const [{ subject, file, target, related }, form] = await Promise.all([
      api.get<ChangeSubjectResponse>(`/changes/${resource}`),
      api.getForm(ref.profile),
    ]);
    const profile = withCode(
      form.targets.find(({ id }) => id === ref.target)?.profile ?? form.profile,
    );
    return {
      subject,
      file,
      context: { profile, target, related },
      locks: lockedFields(subject, profile),
    };
  }, [api, resource]);
}
