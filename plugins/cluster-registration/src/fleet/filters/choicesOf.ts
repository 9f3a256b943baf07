import {
  type FacetValue,
  type FleetFacet,
  HEALTH_VALUES,
  type HealthValue,
  type ResourcesResponse,
} from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';
import sortBy from 'lodash/sortBy';
import type { Translate } from '../../translation/useTranslation';

type Facets = ResourcesResponse['facets'];

function healthTitle(value: HealthValue, t: Translate): string {
  return value === 'broken' || value === 'unreachable' || value === 'unchecked'
    ? t(`fleet.health.${value}`)
    : t(`state.${value}`);
}

function optionsOf(
  facet: FleetFacet,
  facets: Facets,
  t: Translate,
): FacetValue[] {
  if (facet === 'health') {
    // All are offered, as "none is broken" is an answer too.
    return HEALTH_VALUES.map(value => ({
      value,
      title: healthTitle(value, t),
      count: facets.health.find(each => each.value === value)?.count ?? 0,
    }));
  }
  if (facet === 'version') {
    const titles = new Map(
      facets.component.map(({ value, title }) => [value, title]),
    );
    return facets.version
      .map(option => ({
        ...option,
        title: option.value.replace(
          /^([^=]+)=/,
          (_, id) => `${titles.get(id) ?? id} `,
        ),
      }))
      .sort((a, b) => a.title.localeCompare(b.title, 'en', { numeric: true }));
  }
  // Two catalogues may give one title to groups whose ids sort apart.
  return facet === 'component'
    ? sortBy(facets.component, 'group')
    : facets[facet];
}

/** What a filter's field offers. What was chosen stays a choice though nothing has it any more. */
export function choicesOf(
  facet: FleetFacet,
  facets: Facets,
  wanted: string[],
  t: Translate,
): Record<'options' | 'chosen', FacetValue[]> {
  const listed = optionsOf(facet, facets, t);
  const chosen = wanted.map(
    value => listed.find(each => each.value === value) ?? { value, count: 0 },
  );
  return { options: [...new Set([...listed, ...chosen])], chosen };
}
