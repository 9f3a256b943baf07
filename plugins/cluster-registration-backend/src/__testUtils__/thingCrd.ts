/** A CRD of example.org whose spec has these fields of text. */
export function thingCrd(kind: string, fields: string[], scope = 'Namespaced') {
  const plural = `${kind.toLowerCase()}s`;
  const spec = {
    type: 'object',
    properties: Object.fromEntries(
      fields.map(name => [name, { type: 'string' }]),
    ),
  };
  const status = {
    type: 'object',
    properties: { ready: { type: 'boolean' } },
  };
  return {
    apiVersion: 'apiextensions.k8s.io/v1',
    kind: 'CustomResourceDefinition',
    metadata: { name: `${plural}.example.org` },
    spec: {
      group: 'example.org',
      scope,
      names: { kind, plural },
      versions: [
        {
          name: 'v1',
          served: true,
          storage: true,
          subresources: { status: {} },
          schema: {
            openAPIV3Schema: { type: 'object', properties: { spec, status } },
          },
        },
      ],
    },
  };
}
