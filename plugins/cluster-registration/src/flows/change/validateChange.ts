import type { CustomFieldValidator } from '@backstage/plugin-scaffolder-react';
import {
  type ChangePlan,
  formatFinding,
} from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';
import { clusterRegistrationApiRef } from '../../api/ClusterRegistrationApi';
import { type ChangeValue, selectionIn, withoutReview } from './ChangeValue';

function problemsIn({ findings, items }: ChangePlan): string[] {
  const errors = findings.filter(({ severity }) => severity === 'error');
  if (errors.length) {
    return errors.map(
      finding =>
        ({
          unconfirmed: `needs your confirmation. ${finding.message}`,
          'preview-outdated': `needs another look. ${finding.message} The new one is below.`,
        })[finding.code] ?? `needs a fix. ${formatFinding(finding)}`,
    );
  }
  return items.every(({ outcome }) => outcome === 'already-so')
    ? ['changes nothing, so there is no pull request to open.']
    : [];
}

/** Stops the step on the backend's verdict. The scaffolder puts the field's title before each message. */
export const validateChange: CustomFieldValidator<unknown> = async (
  value,
  field,
  { apiHolder, formData },
) => {
  const selection = selectionIn(formData);
  const change = (value ?? {}) as ChangeValue;
  if (!selection) {
    field.addError('needs a cluster. Choose one.');
    return;
  }
  // A confirmation without its preview would cover any deletion.
  if (!change.seen || (change.confirm && !change.previewDigest)) {
    field.addError('has no preview yet. Go on once you have seen it.');
    return;
  }
  try {
    const plan = await apiHolder.get(clusterRegistrationApiRef)?.planChange({
      ...selection,
      ...withoutReview(change),
    });
    (plan ? problemsIn(plan) : []).forEach(problem => field.addError(problem));
  } catch (error) {
    field.addError(`could not be checked. ${(error as Error).message}`);
  }
};
