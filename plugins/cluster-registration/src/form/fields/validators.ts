import type { CustomFieldValidator } from '@backstage/plugin-scaffolder-react';
import {
  type Finding,
  formatFinding,
} from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';
import { clusterRegistrationApiRef } from '../../api/ClusterRegistrationApi';
import { findingText, nameProblem } from '../findingText';
import { toRequest } from '../toRequest';

/** Stops a step on the backend's verdict. The scaffolder puts the field's title before each message. */
function validator(
  problemsIn: (findings: Finding[]) => string[],
): CustomFieldValidator<unknown> {
  return async (_value, field, { apiHolder, formData }) => {
    try {
      const plan = await apiHolder
        .get(clusterRegistrationApiRef)
        ?.planRequest(toRequest(formData));
      problemsIn(plan?.findings ?? []).forEach(problem =>
        field.addError(`needs a fix. ${problem}`),
      );
    } catch (error) {
      field.addError(`could not be checked. ${(error as Error).message}`);
    }
  };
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
