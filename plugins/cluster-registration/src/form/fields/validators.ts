import type { CustomFieldValidator } from '@backstage/plugin-scaffolder-react';
import {
  type Finding,
  DESCRIPTION_ANNOTATION,
  OWNER_PATH,
  formatPath,
} from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';
import { backendValidator } from '../backendValidator';
import { nameProblem } from '../findingText';
import { profileOf } from '../profileOf';
import { toRequest } from '../toRequest';
import { findingLine } from '../wording/inFormWords';

const DESCRIPTION_PATH = formatPath([
  'metadata',
  'annotations',
  DESCRIPTION_ANNOTATION,
]);

function validator(
  problemsIn: (findings: Finding[]) => Finding[],
): CustomFieldValidator<unknown> {
  return backendValidator(async (api, formData) => {
    const { findings, ref } = await api.planRequest(toRequest(formData));
    const problems = problemsIn(findings);
    const profile = problems.length ? await profileOf(api, ref) : undefined;
    return problems.map(each => `needs a fix. ${findingLine(each, profile)}`);
  });
}

function errors(findings: Finding[]): Finding[] {
  return findings.filter(({ severity }) => severity === 'error');
}

/** For the first step, which cannot mend the spec or the labels. */
export const validateIdentity = validator(findings => {
  const name = nameProblem(
    findings.filter(({ code }) => code !== 'name-too-long'),
  );
  const others = errors(findings).filter(
    ({ path }) =>
      path === OWNER_PATH ||
      path === DESCRIPTION_PATH ||
      path === 'metadata.namespace',
  );
  return [...(name ? [{ ...name, path: '' }] : []), ...others];
});

export const validateRequest = validator(errors);
