import type { ImportRequest } from '@cluster-registration/backstage-plugin-cluster-registration-common';

export function toImportRequest(
  formData: Partial<ImportRequest> = {},
): ImportRequest {
  const {
    names = [],
    owner = '',
    namespace,
    target,
    accept,
    secrets,
  } = formData;
  return { names, owner, namespace, target, accept, secrets };
}
