import {
  type AuditorService,
  coreServices,
  createServiceFactory,
  createServiceRef,
} from '@backstage/backend-plugin-api';
import { InputError } from '@backstage/errors';
import express from 'express';
import { AsyncLocalStorage } from 'node:async_hooks';
import { isUtf8 } from 'node:buffer';

type RequestContext = {
  /** Ties each event to the HTTP request that is being answered, whose sender is its actor. */
  auditor: AuditorService;
};

/** The parser would put U+FFFD in place of what it cannot read, and that would be committed. */
function requireUtf8(
  _request: unknown,
  _response: unknown,
  body: Buffer,
  encoding: string,
): void {
  if (encoding === 'utf-8' && !isUtf8(body)) {
    throw Object.assign(new InputError('The body is not UTF-8.'), {
      status: 400,
    });
  }
}

/**
 * Sees each request before the actions registry, which tells an action nothing of
 * it, and on Backstage 1.49 would limit the body of every route to 100 kB. The
 * registry adds its routes as it is made, so only another service can get ahead.
 */
export const requestContextServiceRef = createServiceRef<RequestContext>({
  id: 'cluster-registration.request-context',
  defaultFactory: async service =>
    createServiceFactory({
      service,
      deps: {
        auditor: coreServices.auditor,
        httpRouter: coreServices.httpRouter,
      },
      factory({ auditor, httpRouter }) {
        const requests = new AsyncLocalStorage<express.Request>();
        httpRouter.use(express.json({ limit: '1mb', verify: requireUtf8 }));
        httpRouter.use((request, _, next) => requests.run(request, next));
        return {
          auditor: {
            createEvent: options =>
              auditor.createEvent({ request: requests.getStore(), ...options }),
          },
        };
      },
    }),
});
