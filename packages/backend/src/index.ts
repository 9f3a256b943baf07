import { createBackend } from '@backstage/backend-defaults';

const backend = createBackend();

backend.add(import('@backstage/plugin-app-backend'));
backend.add(import('@backstage/plugin-auth-backend'));
backend.add(import('@backstage/plugin-auth-backend-module-guest-provider'));
backend.add(import('@backstage/plugin-catalog-backend'));
backend.add(
  import('@backstage/plugin-catalog-backend-module-scaffolder-entity-model'),
);
backend.add(import('@backstage/plugin-events-backend'));
backend.add(import('@backstage/plugin-kubernetes-backend'));
backend.add(import('@backstage/plugin-mcp-actions-backend'));
backend.add(import('@backstage/plugin-notifications-backend'));
backend.add(import('@backstage/plugin-permission-backend'));
backend.add(
  import('@backstage/plugin-permission-backend-module-allow-all-policy'),
);
backend.add(import('@backstage/plugin-scaffolder-backend'));

backend.add(
  import('@cluster-registration/backstage-plugin-cluster-registration-backend'),
);
backend.add(
  import('@cluster-registration/backstage-plugin-catalog-backend-module-cluster-registration'),
);
backend.add(
  import('@cluster-registration/backstage-plugin-scaffolder-backend-module-cluster-registration'),
);

// Backstage would only log a failed start, and stay up without ever being ready.
backend.start().catch((error: Error) => {
  console.error(error.message);
  process.exit(1);
});
