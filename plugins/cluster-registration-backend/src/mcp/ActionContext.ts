import type { BackstageCredentials } from '@backstage/backend-plugin-api';
import type { ActionsRegistryService } from '@backstage/backend-plugin-api/alpha';
import type { Caller } from '../auth/Caller';
import type { RunFlow } from '../flows/runFlow';
import type { Services } from '../status/Services';

export type ActionContext = {
  actions: ActionsRegistryService;
  services: Services;
  runFlow: RunFlow;
  identify(credentials: BackstageCredentials): Promise<Caller>;
};

// Backstage 1.49 takes an action for destructive unless it says otherwise.
export const READ_ONLY = {
  readOnly: true,
  destructive: false,
  idempotent: true,
};
