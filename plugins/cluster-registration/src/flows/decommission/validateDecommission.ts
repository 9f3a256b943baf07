import {
  currentStep,
  describeProgress,
  formatErrors,
} from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';
import { backendValidator } from '../../form/backendValidator';
import { resourceIn } from './resourceIn';

export const validateDecommission = backendValidator(
  async (api, formData, typed) => {
    const resource = resourceIn(formData);
    if (!resource) {
      return [];
    }
    const { ref, modes } = await api.planDecommission(resource);
    const mode = modes.find(({ id }) => id === formData.mode);
    if (!mode) {
      return ['comes last. First choose what should become of it.'];
    }
    if (formatErrors(mode.findings)) {
      return [`cannot be confirmed. ${formatErrors(mode.findings)}`];
    }
    if (!['due', 'proposed'].includes(currentStep(mode.steps)?.state ?? '')) {
      return [
        `cannot be confirmed, as no step is due. ${describeProgress(mode.steps)}`,
      ];
    }
    return typed === ref.name ? [] : [`does not match. Type ${ref.name}.`];
  },
);
