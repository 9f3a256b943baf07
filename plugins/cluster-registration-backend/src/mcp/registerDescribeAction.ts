import {
  formatPath,
  labelMapOf,
  optionalText,
  settingPath,
} from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';
import { pick } from 'lodash';
import { z } from 'zod/v3';
import { formView } from '../flows/create/formView';
import { type ActionContext, READ_ONLY } from './ActionContext';
import { explained } from './explained';
import { field, listFields } from './listFields';

const input = z
  .object({
    profile: optionalText('The id of a kind of resource. By default the first'),
    target: optionalText(
      'Whose release of the schema to show. By default the first',
    ),
    path: optionalText('List only the fields under this one. By default spec'),
  })
  .strict();

const output = z.object({
  profiles: z.array(
    z.object({ id: z.string(), noun: z.string(), kind: z.string() }),
  ),
  profile: z.string().describe('The one that the rest is about'),
  targets: z.array(
    z.object({
      id: z.string(),
      title: z.string(),
      help: z.string().optional(),
      grants: z
        .array(
          z.object({
            owner: z.string(),
            namespaces: z.array(z.string()),
            environments: z
              .array(z.string())
              .optional()
              .describe(
                'If present, the only values of spec.environmentConfig',
              ),
            providerConfigs: z
              .array(z.string())
              .optional()
              .describe('If present, the only provider configs'),
            privileged: z.boolean(),
          }),
        )
        .describe('The owners that you may ask for, and where'),
    }),
  ),
  presets: z.array(
    z.object({
      id: z.string(),
      title: z.string(),
      description: z.string().optional(),
      spec: z.record(z.unknown()),
      labels: z.record(z.string()).optional(),
      annotations: z.record(z.string()).optional(),
    }),
  ),
  references: z
    .array(
      z.object({
        title: z.string(),
        profile: z.string(),
        fill: z.record(z.string()),
      }),
    )
    .optional()
    .describe('Fields whose values come from a resource of another profile'),
  components: z
    .array(
      z.object({
        id: z.string(),
        description: z.string().optional(),
        requires: z.array(z.string()),
        retired: z.boolean(),
      }),
    )
    .optional()
    .describe(
      'Those that labels switch. Name them under components. Other kinds list theirs among the fields',
    ),
  settings: z
    .array(
      z.object({
        path: z.string(),
        description: z.string().optional(),
        readBy: z.array(z.string()),
      }),
    )
    .optional()
    .describe('The annotations that those components read'),
  fields: z.array(field),
});

export function registerDescribeAction({
  actions,
  services: { registry },
  identify,
}: ActionContext): void {
  actions.register({
    name: 'describe',
    title: 'Describe what can be requested',
    ...explained<z.infer<typeof input>>(
      'Call this before you request or change a Kubernetes cluster or another resource of the cluster portal. It gives the profiles (the kinds of resource) and, for one of them: the targets (the Git repositories), the owners and namespaces that you may use in each, the presets, and the fields of spec. A field with hasMore has further fields: call again with its path.',
      [
        { title: 'Start here', input: {} },
        { title: 'Only some fields', input: { path: 'spec.network' } },
      ],
    ),
    attributes: READ_ONLY,
    schema: { input: () => input, output: () => output },
    async action({ input: asked, credentials }) {
      const form = formView(
        asked.profile,
        await identify(credentials),
        registry,
      );
      const { id } = registry.target(
        asked.target ?? form.targets[0]?.id,
      ).config;
      const profile =
        form.targets.find(target => target.id === id)?.profile ?? form.profile;
      const root = profile.schema.properties?.spec ? 'spec' : '';
      const catalogue = labelMapOf(profile)?.catalogue;
      return {
        output: {
          profiles: registry.profiles.map(each => ({
            id: each.id,
            noun: each.noun,
            kind: each.type.kind,
          })),
          profile: profile.id,
          targets: form.targets,
          presets: profile.presets,
          references: profile.references,
          components: catalogue?.components.map(each =>
            pick(each, 'id', 'description', 'requires', 'retired'),
          ),
          settings: catalogue?.settings.map(each => ({
            path: formatPath(settingPath(profile, each)),
            description: each.schema.description,
            readBy: each.readBy,
          })),
          fields: listFields(profile, asked.path ?? root),
        },
      };
    },
  });
}
