import { makeValidator } from '@backstage/catalog-model';
import {
  type AccessEntry,
  type FleetEntry,
  applyDefaults,
  isJsonObject,
  matchesPattern,
  withoutSecrets,
} from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';
import type { EntityFields } from '@cluster-registration/backstage-plugin-cluster-registration-node/internal';
import { isEmpty, omitBy, uniq, uniqBy } from 'lodash';
import { manifestOf } from '../../annotationOf';
import {
  FORMATS,
  type Filled,
  type Format,
  checkText,
  fillTemplate,
  tagsIn,
} from '../../config/fillTemplate';
import {
  type EntityTemplate,
  mayHoldCredential,
} from '../../config/readEntityTemplates';
import type { TargetProfile } from '../../registry/Registry';
import { labelsOf } from '../labelsOf';

type FilledTemplates = {
  fields?: EntityFields;
  access: AccessEntry[];
  /** A sentence on each value that is left out for being wrong. */
  leftOut: string[];
  /** Whether a source that has not been read yet may add to `fields`. */
  incomplete?: boolean;
};

type Values = Record<'labels' | 'annotations', Record<string, unknown>>;

// The catalog has one rule for the keys of labels and of annotations.
const { isValidLabelKey } = makeValidator();

/** What placeholders lead into. */
function valuesOf(
  entry: FleetEntry,
  { target, profile }: TargetProfile,
): Values {
  const { status } = entry.live ?? {};
  const manifest = withoutSecrets(
    applyDefaults({ ...manifestOf(entry), status }, profile.schema),
    profile,
  );
  const { annotations } = manifest.metadata;
  const related = target.cluster.related(profile.id);
  const values = {
    ...entry.ref,
    labels: labelsOf(manifest, profile.traits?.(manifest, { related })),
    annotations: isJsonObject(annotations) ? annotations : {},
    spec: manifest.spec,
    status: status && manifest.status,
  };
  return values;
}

function checkCopy(key: string, value: unknown, format: Format): Filled {
  if (!isValidLabelKey(key)) {
    return { problem: 'has no key that the catalog takes' };
  }
  if (mayHoldCredential(key)) {
    return { problem: 'may be a credential' };
  }
  return typeof value === 'string'
    ? checkText(value, format)
    : { problem: 'is not text' };
}

/** Templates go before the manifest, and a later template before an earlier one. */
function pairsOf(
  sort: keyof Values,
  templates: EntityTemplate[],
  values: Values,
): [string, Filled][] {
  const [format, copy] =
    sort === 'labels'
      ? ([FORMATS.label, 'copyLabels'] as const)
      : ([FORMATS.annotation, 'copyAnnotations'] as const);
  const patterns = templates.flatMap(each => each[copy]);
  // The catalog refuses an entity with two keys that differ only in case.
  const pairs = uniqBy(
    templates.flatMap(each => Object.entries(each[sort])).reverse(),
    ([key]) => key.toLowerCase(),
  ).map(([key, text]): [string, Filled] => [
    key,
    fillTemplate(text, values, format),
  ]);
  const taken = new Set(pairs.map(([key]) => key.toLowerCase()));
  for (const key of Object.keys(values[sort]).sort()) {
    if (patterns.some(pattern => matchesPattern(key, pattern))) {
      pairs.push([
        key,
        taken.has(key.toLowerCase())
          ? { problem: 'is set already' }
          : checkCopy(key, values[sort][key], format),
      ]);
      taken.add(key.toLowerCase());
    }
  }
  return pairs;
}

/** What a target's templates make of a resource. Other plugins act on it, so nothing comes from an unmerged pull request. */
export function fillEntityTemplates(
  entry: FleetEntry,
  scope: TargetProfile,
): FilledTemplates {
  const { target, profile } = scope;
  const templates = target.config.entities.filter(
    ({ profiles }) => profiles?.includes(profile.id) ?? true,
  );
  if (templates.length === 0 || !(entry.merged || entry.live)) {
    return { access: [], leftOut: [] };
  }
  const values = valuesOf(entry, scope);
  const leftOut: string[] = [];
  let lacksValue = false;
  const keep = (what: string, { text, problem }: Filled): string[] => {
    if (problem) {
      leftOut.push(`The ${what} ${problem}.`);
    }
    lacksValue ||= text === undefined && !problem;
    return text === undefined ? [] : [text];
  };
  const fill = (what: string, text: string, format: Format): string[] =>
    keep(what, fillTemplate(text, values, format));
  const mapOf = (sort: keyof Values): Record<string, string> =>
    Object.fromEntries(
      pairsOf(sort, templates, values).flatMap(([key, filled]) =>
        keep(`${sort.slice(0, -1)} ${key}`, filled).map(text => [key, text]),
      ),
    );

  const fields: EntityFields = {
    annotations: mapOf('annotations'),
    labels: mapOf('labels'),
    tags: uniq(
      templates
        .flatMap(({ tags }) => tags)
        .flatMap(tag => fill(`tag ${tag}`, tag, FORMATS.tags))
        .flatMap(tagsIn),
    ),
    links: templates
      .flatMap(({ links }) => links)
      .flatMap(link =>
        fill(`link ${link.title}`, link.url, FORMATS.link).map(url => ({
          ...link,
          url,
        })),
      ),
    system: templates
      .flatMap(({ system }) =>
        system ? fill('system', system, FORMATS.system) : [],
      )
      .at(-1),
  };
  const { cluster } = target;
  const incomplete =
    (lacksValue || templates.some(({ copyLabels }) => copyLabels.length)) &&
    (cluster.served(profile.id).state === 'unread' ||
      !cluster.hasReadRelated(profile.id));

  // There is no way into what does not exist yet.
  const access = (entry.live ? templates : [])
    .flatMap(each => each.access)
    .flatMap(({ title, type, template }) =>
      fill(`${type} ${title}`, template, FORMATS[type]).map(value => ({
        title,
        type,
        value,
      })),
    );
  const given = omitBy(fields, isEmpty);
  return {
    fields: isEmpty(given) ? undefined : given,
    access,
    leftOut,
    incomplete,
  };
}
