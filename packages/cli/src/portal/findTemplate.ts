import {
  TEMPLATE_KIND_ANNOTATION,
  TEMPLATE_PROFILE_ANNOTATION,
  type TemplateProfile,
} from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';
import type { Portal } from './Portal';

type Entities = {
  items: { metadata: { name: string; annotations: Record<string, string> } }[];
};

/** Asks the catalog, which a token that may only run templates can read too. */
export async function findTemplate(
  kind: string,
  group: string,
  portal: Portal,
): Promise<{ template: string; profile: TemplateProfile } | undefined> {
  const filter = `kind=template,metadata.annotations.${TEMPLATE_KIND_ANNOTATION}=${kind}.${group}`;
  const { items } = await portal.call<Entities>(
    `/catalog/entities/by-query?${new URLSearchParams({ filter })}`,
    answer => Array.isArray(answer.items),
  );
  const [found] = items;
  const profile = found?.metadata.annotations[TEMPLATE_PROFILE_ANNOTATION];
  return profile
    ? { template: found.metadata.name, profile: JSON.parse(profile) }
    : undefined;
}
