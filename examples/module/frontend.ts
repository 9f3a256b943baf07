import { createFrontendModule } from '@backstage/frontend-plugin-api';
import { FormEditorBlueprint } from '@cluster-registration/backstage-plugin-cluster-registration/alpha';
import { bucketEditor } from './bucketEditor';

export default createFrontendModule({
  pluginId: 'cluster-registration',
  extensions: [
    FormEditorBlueprint.make({ name: 'bucket', params: bucketEditor }),
  ],
});
