import { useApi } from '@backstage/core-plugin-api';
import type {
  ImportRequest,
  UnmanagedResponse,
} from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';
import useAsync from 'react-use/esm/useAsync';
import { clusterRegistrationApiRef } from '../../../api/ClusterRegistrationApi';
import type { FieldProps } from '../../../form/types';
import { toImportRequest } from './toImportRequest';

type Targets = UnmanagedResponse['targets'];

type Unmanaged = {
  request: ImportRequest;
  /** Those in which the user may import. Absent while they load. */
  targets?: Targets;
  target?: Targets[number];
  error?: Error;
};

// The fields of a step appear together, and share one answer.
let pending: Promise<UnmanagedResponse> | undefined;

export function useUnmanaged<Value>({
  formContext,
}: FieldProps<Value>): Unmanaged {
  const api = useApi(clusterRegistrationApiRef);
  const { value, error } = useAsync(() => {
    pending ??= api.get<UnmanagedResponse>('/imports').finally(() => {
      pending = undefined;
    });
    return pending;
  }, [api]);
  const request = toImportRequest(formContext?.formData);
  const targets = value?.targets.filter(({ owners }) => owners.length > 0);
  const target =
    targets?.find(({ id }) => id === request.target) ?? targets?.[0];
  return { request, targets, target, error };
}
