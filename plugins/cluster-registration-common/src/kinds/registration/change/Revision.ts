import type { LiveRegistration, RegistrationEnvironment } from '../types';

export type Revision = {
  manifest: LiveRegistration;
  environment: RegistrationEnvironment | undefined;
};
