import {
  COMPONENTS,
  PLATFORMS,
  type PlatformId,
  type Schema,
  type SchemaRule,
} from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';

const componentsOf = (id: PlatformId) =>
  COMPONENTS.filter(component => component.platform === id);

export const platform: Schema = {
  type: 'object',
  title: 'Platform components',
  description:
    'What Argo CD installs on the cluster. Everything is off unless switched on here.',
  default: {},
  properties: Object.fromEntries(
    PLATFORMS.map(({ id, title, description }) => [
      id,
      {
        type: 'object',
        title,
        description,
        default: {},
        properties: toggles(id),
      },
    ]),
  ),
};

function toggles(id: PlatformId): Record<string, Schema> {
  return Object.fromEntries(
    componentsOf(id).map(({ key, title, description }) => [
      key,
      { type: 'boolean', title, description, default: false },
    ]),
  );
}

/** Rules for `spec`: the operator prefixes labels in enrich mode, so no ApplicationSet would see them. */
export const noComponentsInEnrichMode: SchemaRule[] = PLATFORMS.map(
  ({ id }) => {
    const anyOn = componentsOf(id)
      .map(component => `self.platform.${component.id}`)
      .join(' || ');
    return {
      rule: `!has(self.existingSecretRef) || !(${anyOn})`,
      message:
        'Components cannot be switched on with existingSecretRef. Switch them off, or use kubeconfigSecretRef.',
      fieldPath: `.platform.${id}`,
    };
  },
);
