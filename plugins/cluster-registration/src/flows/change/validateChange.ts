import {
  type ChangePlan,
  formatFinding,
} from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';
import { backendValidator } from '../../form/backendValidator';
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

export const validateChange = backendValidator(async (api, formData, value) => {
  const selection = selectionIn(formData);
  const change = (value ?? {}) as ChangeValue;
  if (!selection) {
    return ['needs a cluster. Choose one.'];
  }
  // A confirmation without its preview would cover any deletion.
  if (!change.seen || (change.confirm && !change.previewDigest)) {
    return ['has no preview yet. Go on once you have seen it.'];
  }
  return problemsIn(
    await api.planChange({ ...selection, ...withoutReview(change) }),
  );
});
