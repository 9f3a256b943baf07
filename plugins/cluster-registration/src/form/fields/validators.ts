import type { CustomFieldValidator } from '@backstage/plugin-scaffolder-react';
import {
  type Finding,
  formatFinding,
} from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';
import { backendValidator } from '../backendValidator';
import { findingText, nameProblem } from '../findingText';
import { toRequest } from '../toRequest';

function validator(
  problemsIn: (findings: Finding[]) => string[],
): CustomFieldValidator<unknown> {
  return backendValidator(async (api, formData) => {
    const { findings } = await api.planRequest(toRequest(formData));
    return problemsIn(findings).map(problem => `needs a fix. ${problem}`);
  });
}

function errors(findings: Finding[]): Finding[] {
  return findings.filter(({ severity }) => severity === 'error');
}

/** For the first step, which cannot mend anything under `spec`. */
export const validateIdentity = validator(findings => {
  const name = nameProblem(
    findings.filter(({ code }) => code !== 'name-too-long'),
  );
  const others = errors(findings).filter(
    ({ path }) => path.startsWith('metadata.') && path !== 'metadata.name',
  );
  return [...(name ? [findingText(name)] : []), ...others.map(formatFinding)];
});

export const validateRequest = validator(findings =>
  errors(findings).map(formatFinding),
);
