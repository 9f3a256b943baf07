import { useRouteRef } from '@backstage/core-plugin-api';
import type { JsonObject } from '@backstage/types';
import { templateRouteRef } from '../routes';

/** What each template's form can be opened with. Resources are named as the entity annotation names them. */
type Prefill = {
  'register-cluster': JsonObject;
  'change-cluster': { resources: string[] } | { filter: JsonObject };
  'decommission-cluster': { resource: string };
  'import-clusters': { names: string[]; target?: string };
};

type TemplateLink = <Name extends keyof Prefill>(
  templateName: Name,
  formData?: Prefill[Name],
) => string;

/** Makes links to prefilled forms. Absent in a portal without the scaffolder. */
export function useTemplateLink(): TemplateLink | undefined {
  const route = useRouteRef(templateRouteRef);
  return (
    route &&
    ((templateName, formData) => {
      const path = route({ namespace: 'default', templateName });
      return formData
        ? `${path}?${new URLSearchParams({ formData: JSON.stringify(formData) })}`
        : path;
    })
  );
}
