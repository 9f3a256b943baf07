import type { FaultRule } from '../profile/hooks/DiagnosisRule';
import { reported } from './byReason';

export const valueLeftOut: FaultRule = {
  id: 'value-left-out',
  when: { leftOut: { matches: '.' } },
  ...reported(
    'owner',
    'A value is left out of its catalog entity or of the Access section.',
    'Correct it in the file. If it does not come from there, tell the platform team.',
  ),
  messagePath: 'leftOut',
};
