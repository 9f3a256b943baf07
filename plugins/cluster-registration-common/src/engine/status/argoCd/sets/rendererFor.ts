import mapValues from 'lodash/mapValues';
import type { ArgoCdCluster } from '../../../profile/hooks/ArgoCdCluster';
import type { ApplicationSet, ClusterGenerator } from './ApplicationSet';
import { type TemplateParams, UNKNOWN, renderTemplate } from './renderTemplate';
import { selectorSelects } from './selects';

/**
 * Renders a set's templates as one of its generators would for a cluster. A key that
 * the manifest lacks counts as unknown: the Secret may have it from an earlier version.
 */
export function rendererFor(
  { goTemplate }: ApplicationSet,
  generator: ClusterGenerator,
  name: string,
  { labels, annotations }: Pick<ArgoCdCluster, 'labels' | 'annotations'>,
): (template: string) => string {
  const params: TemplateParams = {
    name,
    // A resource's name needs no normalizing.
    nameNormalized: name,
    values: {},
    metadata: { labels, annotations },
  };
  const render = (template: string): string =>
    renderTemplate(template, goTemplate, params);

  const values = mapValues(generator.values, render);
  for (const override of generator.overrides) {
    const selection = selectorSelects(override.selector, {
      labels,
      foreignPrefix: '',
    });
    for (const [key, template] of Object.entries(override.values)) {
      const value = render(template);
      if (selection !== 'no' && value !== values[key]) {
        values[key] = selection === 'yes' ? value : UNKNOWN;
      }
    }
  }
  params.values = mapValues(values, value =>
    value.includes(UNKNOWN) ? undefined : value,
  );
  return render;
}
