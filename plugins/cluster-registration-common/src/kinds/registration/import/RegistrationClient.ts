import { BackendClient } from '../../../api/BackendClient';
import type { ImportRequest } from './generated/requests';
import type { ImportPlan, ImportResponse, UnmanagedResponse } from './types';

/** The backend's client, with the routes that import raw clusters. */
export class RegistrationClient<Options> extends BackendClient<Options> {
  listUnmanaged(options: Options): Promise<UnmanagedResponse> {
    return this.get('/imports', options);
  }

  planImport(request: ImportRequest, options: Options): Promise<ImportPlan> {
    return this.post('/imports/plans', request, options);
  }

  submitImport(
    request: ImportRequest,
    options: Options,
  ): Promise<ImportResponse> {
    return this.post('/imports', request, options);
  }
}
