import {
  createExtensionBlueprint,
  createExtensionDataRef,
} from '@backstage/frontend-plugin-api';
import type { FormEditor } from '../api/FormEditor';

const editor = createExtensionDataRef<FormEditor>().with({
  id: 'cluster-registration.form-editor',
});

/**
 * Gives a kind its own inputs in the forms that create and change it.
 *
 * @alpha
 */
export const FormEditorBlueprint = createExtensionBlueprint({
  kind: 'form-editor',
  attachTo: { id: 'api:cluster-registration/form-editors', input: 'editors' },
  dataRefs: { editor },
  output: [editor],
  factory: (params: FormEditor) => [editor(params)],
});
