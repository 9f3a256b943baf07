import { createApiRef } from '@backstage/core-plugin-api';
import type { FormEditor } from './FormEditor';

export const formEditorsApiRef = createApiRef<{ editors: FormEditor[] }>({
  id: 'plugin.cluster-registration.form-editors',
});
