import type { ImportRequest } from '@cluster-registration/backstage-plugin-cluster-registration-common';
import pick from 'lodash/pick';

export function toImportRequest(
  formData: Partial<ImportRequest> = {},
): ImportRequest {
  const { names = [], owner = '' } = formData;
  return {
    names,
    owner,
    ...pick(formData, 'namespace', 'target', 'accept', 'secrets'),
  };
}
