import '@backstage/cli/asset-types';
import { createApp } from '@backstage/frontend-defaults';
import catalogPlugin from '@backstage/plugin-catalog/alpha';
import kubernetesPlugin from '@backstage/plugin-kubernetes/alpha';
import notificationsPlugin from '@backstage/plugin-notifications/alpha';
import scaffolderPlugin from '@backstage/plugin-scaffolder/alpha';
import userSettingsPlugin from '@backstage/plugin-user-settings/alpha';
import '@backstage/ui/css/styles.css';
import clusterRegistrationPlugin from '@cluster-registration/backstage-plugin-cluster-registration/alpha';
import { createRoot } from 'react-dom/client';
import { shellModule } from './shellModule';

const app = createApp({
  features: [
    catalogPlugin,
    kubernetesPlugin,
    notificationsPlugin,
    scaffolderPlugin,
    userSettingsPlugin,
    clusterRegistrationPlugin,
    shellModule,
  ],
});

createRoot(document.getElementById('root')!).render(app.createRoot());
