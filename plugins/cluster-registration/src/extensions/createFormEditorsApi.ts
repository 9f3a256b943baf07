import {
  type AnyApiFactory,
  createApiFactory,
} from '@backstage/core-plugin-api';
import type { FormEditor } from '../api/FormEditor';
import { formEditorsApiRef } from '../api/formEditorsApiRef';
import { BUILT_IN_EDITORS } from '../kinds/builtInEditors';

/**
 * Adds editors to the built-in ones, on the legacy frontend system. Put it among the app's `apis`.
 *
 * @alpha
 */
export function createFormEditorsApi(editors: FormEditor[]): AnyApiFactory {
  return createApiFactory(formEditorsApiRef, {
    editors: [...BUILT_IN_EDITORS, ...editors],
  });
}
