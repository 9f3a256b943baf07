import {
  ANNOTATION_LOCATION,
  ANNOTATION_ORIGIN_LOCATION,
  type Entity,
} from '@backstage/catalog-model';
import {
  PLUGIN_ID,
  type ProfileSummary,
  TEMPLATE_KIND_ANNOTATION,
  TEMPLATE_PROFILE_ANNOTATION,
  type TemplateProfile,
} from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';
import { TEMPLATE_OUTPUT, parametersFor, stepsFor } from './templateParts';

/** The template that asks for one resource of a profile. */
export function toTemplate(profile: ProfileSummary): Entity {
  const { id, type, secrets, template = {} } = profile;
  const noun = profile.noun ?? type?.kind ?? id;
  const location = `${PLUGIN_ID}:profiles/${id}`;
  return {
    apiVersion: 'scaffolder.backstage.io/v1beta3',
    kind: 'Template',
    metadata: {
      name: `create-${id}`,
      namespace: 'default',
      title: template.title ?? `New ${noun}`,
      description:
        template.description ??
        `Opens a pull request that adds one ${noun}${type ? ` (${type.group})` : ''}.`,
      tags: template.tags ?? ['kubernetes'],
      annotations: {
        [ANNOTATION_LOCATION]: location,
        [ANNOTATION_ORIGIN_LOCATION]: location,
        [TEMPLATE_PROFILE_ANNOTATION]: JSON.stringify({
          id,
          secrets,
          version: type?.version,
        } satisfies TemplateProfile),
        ...(type && {
          [TEMPLATE_KIND_ANNOTATION]: `${type.kind}.${type.group}`,
        }),
      },
    },
    spec: {
      type: profile.entityType ?? id,
      ...(template.owner && { owner: template.owner }),
      presentation: { buttonLabels: { createButtonText: 'Open pull request' } },
      parameters: parametersFor(id),
      steps: stepsFor(id),
      output: TEMPLATE_OUTPUT,
    },
  };
}
