import type { ClusterRegistrationStatus } from '../generated/types';
import type { ClusterRegistration, RegistrationEnvironment } from '../types';

export type Revision = {
  manifest: ClusterRegistration & { status?: ClusterRegistrationStatus };
  environment: RegistrationEnvironment | undefined;
};
