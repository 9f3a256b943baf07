import {
  collectionPath,
  servedKinds,
  validateManifest,
} from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';
import { installCrds } from '../../kubernetes/installCrds';

const widgetCrd = (kind, spec) => ({
  apiVersion: 'apiextensions.k8s.io/v1',
  kind: 'CustomResourceDefinition',
  metadata: { name: `${kind.toLowerCase()}s.example.org` },
  spec: {
    group: 'example.org',
    scope: 'Cluster',
    names: { kind, plural: `${kind.toLowerCase()}s` },
    versions: [
      {
        name: 'v1',
        served: true,
        storage: true,
        schema: {
          openAPIV3Schema: {
            type: 'object',
            properties: { spec: { type: 'object', ...spec } },
          },
        },
      },
    ],
  },
});

/** Installs a kind with this spec, and asks both the API server and us about its objects. */
export async function installWidget(client, kind, specSchema) {
  const crd = widgetCrd(kind, specSchema);
  await installCrds(client, [crd]);
  const [served] = servedKinds(crd);
  const path = collectionPath(served.type);
  const manifestOf = (spec, more = {}) => ({
    apiVersion: 'example.org/v1',
    kind,
    metadata: { name: 'w' },
    spec,
    ...more,
  });
  return {
    manifestOf,
    create: body => client.request(path, { method: 'POST', body }),
    ours: (manifest, previous = 'none') =>
      validateManifest(manifest, served, { previous }),
    /** The refusal, or nothing. */
    theirs: (body, previous?) =>
      client
        .request(
          `${path}${previous ? `/${previous.metadata.name}` : ''}?dryRun=All&fieldValidation=Strict`,
          previous
            ? { method: 'PUT', body: { ...body, metadata: previous.metadata } }
            : { method: 'POST', body },
        )
        .then(
          () => '',
          error => {
            if (![400, 422].includes(error.status)) throw error;
            return error.message;
          },
        ),
  };
}
