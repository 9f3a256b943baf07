import type { CustomFieldValidator } from '@backstage/plugin-scaffolder-react';
import {
  currentStep,
  describeProgress,
  formatErrors,
  parseResourceRef,
} from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';
import TextField from '@material-ui/core/TextField';
import { useEffect, useRef } from 'react';
import { clusterRegistrationApiRef } from '../../api/ClusterRegistrationApi';
import type { FieldProps } from '../../form/types';
import { resourceIn } from './resourceIn';
import { useShownPlan } from './useDecommissionPlan';

export function ConfirmField({
  formContext,
  formData,
  onChange,
  idSchema,
}: FieldProps<string>): JSX.Element | null {
  const resource = resourceIn(formContext?.formData);
  const name = parseResourceRef(resource ?? '')?.name;
  // A link can fill in any value, and this one has to be typed, for this very resource.
  const typedFor = useRef<string>();
  useEffect(() => {
    if ((!resource || typedFor.current !== resource) && formData !== '') {
      onChange('');
    }
  });
  const [plan] = useShownPlan();
  const mode = formContext?.formData?.mode;
  const steps = plan?.modes.find(({ id }) => id === mode)?.steps;
  if (!name || !mode || (steps && !currentStep(steps))) {
    return null;
  }
  return (
    <TextField
      id={idSchema.$id}
      label={`Type ${name} to go ahead`}
      variant="outlined"
      autoComplete="off"
      style={{ maxWidth: 420 }}
      value={formData ?? ''}
      onChange={event => {
        typedFor.current = resource;
        onChange(event.target.value);
      }}
    />
  );
}

export const validateDecommission: CustomFieldValidator<unknown> = async (
  typed,
  field,
  { apiHolder, formData },
) => {
  const [resource, api] = [
    resourceIn(formData),
    apiHolder.get(clusterRegistrationApiRef),
  ];
  if (!resource || !api) {
    return;
  }
  try {
    const { ref, modes } = await api.planDecommission(resource);
    const mode = modes.find(({ id }) => id === formData.mode);
    if (!mode) {
      field.addError('comes last. First choose what should become of it.');
    } else if (formatErrors(mode.findings)) {
      field.addError(`cannot be confirmed. ${formatErrors(mode.findings)}`);
    } else if (
      !['due', 'proposed'].includes(currentStep(mode.steps)?.state ?? '')
    ) {
      field.addError(
        `cannot be confirmed, as no step is due. ${describeProgress(mode.steps)}`,
      );
    } else if (typed !== ref.name) {
      field.addError(`does not match. Type ${ref.name}.`);
    }
  } catch (error) {
    field.addError(`could not be checked. ${(error as Error).message}`);
  }
};
