import { createBackendModule } from '@backstage/backend-plugin-api';
import { profilesExtensionPoint } from '@cluster-registration/backstage-plugin-cluster-registration-node/alpha';
import { bucketCode } from './bucketCode';

export default createBackendModule({
  pluginId: 'cluster-registration',
  moduleId: 'bucket',
  register(env) {
    env.registerInit({
      deps: { profiles: profilesExtensionPoint },
      async init({ profiles }) {
        profiles.addCode('example/bucket', bucketCode);
      },
    });
  },
});
