import {
  type ChangePlan,
  type ProfileData,
  hasErrors,
} from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';
import { backendValidator } from '../../form/backendValidator';
import { profileOf } from '../../form/profileOf';
import { findingLine } from '../../form/wording/inFormWords';
import {
  type ChangeValue,
  selectionIn,
  waveProblem,
  withoutReview,
} from './ChangeValue';

function problemsIn(
  { findings, items }: ChangePlan,
  profile?: ProfileData,
): string[] {
  const errors = findings.filter(({ severity }) => severity === 'error');
  if (errors.length) {
    return errors.map(
      finding =>
        ({
          unconfirmed: `needs your confirmation. ${finding.message}`,
          'moved-on': `needs another look, as someone else has edited it. ${findingLine({ ...finding, hint: undefined }, profile)} ${items.length > 1 ? 'The new preview is below.' : 'You can load the latest below.'}`,
          'preview-outdated': `needs another look. ${finding.message} The new one is below.`,
        })[finding.code] ?? `needs a fix. ${findingLine(finding, profile)}`,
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
  const badWave = waveProblem(change);
  if (badWave) {
    return [`needs a fix. Wave size: ${badWave}`];
  }
  // A confirmation without its preview would cover any deletion.
  if (!change.seen || (change.confirm && !change.previewDigest)) {
    return ['has no preview yet. Go on once you have seen it.'];
  }
  const plan = await api.planChange({ ...selection, ...withoutReview(change) });
  const profile = hasErrors(plan.findings)
    ? await profileOf(api, plan.items[0]?.ref)
    : undefined;
  return problemsIn(plan, profile);
});
