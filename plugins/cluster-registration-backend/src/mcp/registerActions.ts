import type { BackstageCredentials } from '@backstage/backend-plugin-api';
import type { ActionsRegistryService } from '@backstage/backend-plugin-api/alpha';
import { NotAllowedError } from '@backstage/errors';
import type { Caller } from '../auth/Caller';
import { type AuthServices, callerWith } from '../auth/identifyCaller';
import type { Registry } from '../registry/Registry';
import type { Services } from '../status/Services';
import type { ActionContext } from './ActionContext';
import { registerChangeActions } from './registerChangeActions';
import { registerDescribeAction } from './registerDescribeAction';
import { registerListAction } from './registerListAction';
import { registerRequestActions } from './registerRequestActions';
import { registerStatusAction } from './registerStatusAction';

type Options = AuthServices & Services & Pick<ActionContext, 'runFlow'>;

/**
 * A plugin that passes a service's call on signs it as itself, and nothing in the
 * call proves whose it was. Unless a target names that plugin, it would see an empty fleet.
 */
function checkSubjectIsKnown(
  { name, identity: { serviceSubject: subject } }: Caller,
  registry: Registry,
): void {
  if (!subject?.startsWith('plugin:')) {
    return;
  }
  const isNamed = registry.targets.some(
    ({ config: { access, readers } }) =>
      readers.includes(name) ||
      access.some(({ services }) => services.includes(subject)),
  );
  if (!isNamed) {
    throw new NotAllowedError(
      `Backstage passes a service token on as ${subject}, without its subject, so what it may do is unknown. Sign in as a user, or use the token with clusterreg or the REST API. An administrator can also name ${subject} in a target, for all service tokens alike.`,
    );
  }
}

/** Offers the flows to Backstage's actions registry, and so as MCP tools. */
export function registerActions(
  actions: ActionsRegistryService,
  options: Options,
): void {
  const context: ActionContext = {
    ...options,
    actions,
    services: options,
    async identify(credentials: BackstageCredentials) {
      const caller = await callerWith(credentials, options);
      checkSubjectIsKnown(caller, options.registry);
      return caller;
    },
  };
  registerDescribeAction(context);
  registerListAction(context);
  registerStatusAction(context);
  registerRequestActions(context);
  registerChangeActions(context);
}
