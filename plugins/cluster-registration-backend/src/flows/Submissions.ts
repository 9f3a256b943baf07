import type { AuditorService } from '@backstage/backend-plugin-api';
import {
  type ChangeResponse,
  type CreateRequest,
  type RequestResponse,
  fieldsOfPatch,
  formatPath,
  formatResourceRef,
} from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';
import type { Caller } from '../auth/Caller';
import type { Services } from '../status/Services';
import { audited } from './audited';
import type { Change } from './change/parseChangeRequest';
import { submitChange } from './change/submitChange';
import { withObstacles } from './change/withObstacles';
import type { RequestService } from './create/RequestService';

/** The writes that routes and actions share, so that both leave the same audit events. */
export class Submissions {
  constructor(
    private readonly auditor: AuditorService,
    private readonly services: Services,
    private readonly requests: RequestService,
  ) {}

  create(request: CreateRequest, caller: Caller): Promise<RequestResponse> {
    const { name, namespace, owner, profile, target } = request;
    const meta = { name, namespace, owner, profile, target };
    return audited(
      { auditor: this.auditor, eventId: 'resource-create', caller, meta },
      () => this.requests.submit(request, caller),
    );
  }

  change(change: Change, caller: Caller): Promise<ChangeResponse> {
    const { refs, filter, patch, confirm } = change;
    const meta = {
      resources: refs?.map(formatResourceRef),
      filter,
      fields: fieldsOfPatch(patch).map(({ segments }) => formatPath(segments)),
      confirm,
    };
    return audited(
      { auditor: this.auditor, eventId: 'resource-change', caller, meta },
      async () =>
        withObstacles(
          await submitChange(change, caller, this.services),
          this.services.registry,
        ),
    );
  }
}
