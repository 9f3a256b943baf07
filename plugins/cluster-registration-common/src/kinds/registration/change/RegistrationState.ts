import type { LiveRegistration, RegistrationEnvironment } from '../types';

export type RegistrationState = {
  manifest: LiveRegistration;
  environment: RegistrationEnvironment | undefined;
};
