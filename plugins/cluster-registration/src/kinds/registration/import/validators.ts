import type { CustomFieldValidator } from '@backstage/plugin-scaffolder-react';
import {
  type ImportPlan,
  acceptanceOf,
} from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';
import { backendValidator } from '../../../form/backendValidator';
import { toImportRequest } from './toImportRequest';

export const validateImportNames: CustomFieldValidator<unknown> = (
  names,
  field,
) => {
  if (!Array.isArray(names) || names.length === 0) {
    field.addError('must name at least one cluster.');
  }
};

function problemsOf({ items }: ImportPlan): string[] {
  const problems = items.flatMap(({ name, findings }) => {
    const errors = findings.filter(({ severity }) => severity === 'error');
    if (errors.length === 0) {
      return [];
    }
    return errors.every(each => acceptanceOf(name, each))
      ? `needs you to accept the differences of ${name}, or to leave it out.`
      : `is refused for ${name}. Mend that, or leave it out.`;
  });
  return problems.length ||
    items.some(({ handOver }) => handOver?.turn === 'portal')
    ? problems
    : ['has no pull request to open now.'];
}

export const validateImport = backendValidator(async (api, formData) =>
  problemsOf(await api.planImport(toImportRequest(formData))),
);
