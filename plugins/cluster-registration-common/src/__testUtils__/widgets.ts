import { buildProfile } from '../engine/profile/definition/buildProfile';
import { parseDefinition } from '../engine/profile/definition/parseDefinition';
import { BUILT_IN_KINDS } from '../kinds/builtInProfiles';

const text = { type: 'string' };
const object = (properties: object, more = {}) => ({
  type: 'object',
  properties,
  ...more,
});

const version = (name: string, spec: object, more = {}) => ({
  name,
  served: true,
  referenceable: false,
  schema: {
    openAPIV3Schema: object({
      spec,
      status: object({
        address: text,
        observedGeneration: { type: 'integer' },
      }),
    }),
  },
  ...more,
});

const WIDGET_XRD: any = {
  apiVersion: 'apiextensions.crossplane.io/v1',
  kind: 'CompositeResourceDefinition',
  metadata: { name: 'xwidgets.example.org' },
  spec: {
    group: 'example.org',
    names: { kind: 'XWidget', plural: 'xwidgets' },
    claimNames: { kind: 'Widget', plural: 'widgets' },
    versions: [
      version('v1beta1', object({ oldSize: { type: 'integer' } })),
      version(
        'v1',
        object({
          size: { type: 'integer' },
          cloud: { ...text, enum: ['aws', 'gcp'] },
          role: text,
          account: { ...text, default: 'shared' },
          network: object({ id: text }),
          env: {
            type: 'array',
            items: object({ name: text, value: { ...text, maxLength: 3 } }),
          },
        }),
        {
          referenceable: true,
          additionalPrinterColumns: [
            { name: 'CLOUD', type: 'string', jsonPath: '.spec.cloud' },
          ],
        },
      ),
    ],
  },
};

export function widgetProfile(more: object = {}, xrd = WIDGET_XRD) {
  const schema = { xrd: 'xwidgets.example.org' };
  return buildProfile(
    parseDefinition({ id: 'widget', schema, ...more }, BUILT_IN_KINDS),
    xrd,
    BUILT_IN_KINDS,
  );
}

export function widget(spec: object, more: object = {}): any {
  return {
    apiVersion: 'example.org/v1',
    kind: 'Widget',
    metadata: { name: 'one', namespace: 'team-payments' },
    spec,
    ...more,
  };
}
