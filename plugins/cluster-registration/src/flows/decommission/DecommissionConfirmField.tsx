import {
  currentStep,
  parseResourceRef,
} from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';
import TextField from '@material-ui/core/TextField';
import { useRef } from 'react';
import type { FieldProps } from '../../form/types';
import { useFormWrite } from '../../form/useFormWrite';
import { resourceIn } from './resourceIn';
import { useShownPlan } from './useDecommissionPlan';

export function DecommissionConfirmField({
  formContext,
  formData,
  onChange,
  idSchema,
}: FieldProps<string>): JSX.Element | null {
  const resource = resourceIn(formContext?.formData);
  const name = parseResourceRef(resource ?? '')?.name;
  // A link can fill in any value, and this one has to be typed, for this very resource.
  const typedFor = useRef<string>();
  useFormWrite(() => {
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
