import type {
  ImportRequest,
  UnmanagedResponse,
} from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';
import { untilAnswered, useBackendQuery } from '../../../api/useBackendQuery';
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

export function useUnmanaged<Value>({
  formContext,
}: FieldProps<Value>): Unmanaged {
  const { data, error } = useBackendQuery(
    ['unmanaged'],
    (api, signal) => api.listUnmanaged(signal),
    { pollMs: untilAnswered },
  );
  const request = toImportRequest(formContext?.formData);
  const targets = data?.targets.filter(({ owners }) => owners.length > 0);
  const target =
    targets?.find(({ id }) => id === request.target) ?? targets?.[0];
  return { request, targets, target, error };
}
