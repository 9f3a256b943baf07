import type { CustomFieldValidator } from '@backstage/plugin-scaffolder-react';
import type { JsonObject } from '@backstage/types';
import {
  type ClusterRegistrationApi,
  clusterRegistrationApiRef,
} from '../api/ClusterRegistrationApi';

/**
 * A validator that asks the backend afresh, and stops the step if it cannot.
 *
 * @param findProblems - each continues a sentence, as the scaffolder puts the field's title before it
 */
export function backendValidator(
  findProblems: (
    api: ClusterRegistrationApi,
    formData: JsonObject,
    value: unknown,
  ) => Promise<string[]>,
): CustomFieldValidator<unknown> {
  return async (value, field, { apiHolder, formData }) => {
    const api = apiHolder.get(clusterRegistrationApiRef);
    try {
      const problems = api ? await findProblems(api, formData, value) : [];
      problems.forEach(problem => field.addError(problem));
    } catch (error) {
      field.addError(`could not be checked. ${(error as Error).message}`);
    }
  };
}
