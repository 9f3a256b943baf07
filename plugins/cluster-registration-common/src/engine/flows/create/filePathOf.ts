import type { JsonObject } from '@backstage/types';
import get from 'lodash/get';
import uniq from 'lodash/uniq';
import {
  type PathSegments,
  formatPath,
  parsePath,
} from '../../findings/fieldPath';
import type { Finding } from '../../findings/Finding';
import { errorAt, quote, warningAt } from '../../findings/findings';
import type { ResourceRef } from '../../fleet/ResourceRef';
import { fillIn } from '../../manifest/fillIn';
import type { Profile } from '../../profile/Profile';
import { applyDefaults } from '../../schema/applyDefaults';

type PathProfile = Partial<Pick<Profile, 'builtIn' | 'schema' | 'components'>>;

const FROM_REF = ['name', 'namespace', 'profile'];
const FROM_MANIFEST = /^(?:[A-Za-z][\w-]*$|(?:labels|spec)[.[])/;
// One name in a path: never a step up, a hidden folder, or one that a manifest could bear.
const SAFE_VALUE =
  /^(?!.*\.(?:ya?ml|json)$|Kustomization$)[A-Za-z\d](?:[\w.-]{0,61}[A-Za-z\d])?$/;

/** A path template with `*` for each placeholder that a manifest's labels or fields fill. */
export function withWildcards(template: string): string {
  return fillIn(template, {}, (_, key) =>
    FROM_REF.includes(key) || !FROM_MANIFEST.test(key) ? `{${key}}` : '*',
  );
}

/** The fields that can fill a placeholder. The first that has a value does. */
function fieldsFor(key: string, { components }: PathProfile): PathSegments[] {
  const [first, ...rest] = parsePath(key);
  const labels = (name: PathSegments[number]): PathSegments[] =>
    [
      ...(components ? [components.labels] : []),
      ['metadata', 'labels'],
      ['spec', 'labels'],
    ].map(map => [...map, name]);
  if (rest.length === 0) {
    return [...labels(first), ['spec', first]];
  }
  return first === 'labels' ? labels(rest.join('.')) : [[first, ...rest]];
}

function valueFor(
  key: string,
  manifest: JsonObject,
  profile: PathProfile,
): string | Finding {
  const stored = profile.schema
    ? applyDefaults(manifest, profile.schema)
    : manifest;
  const fields = fieldsFor(key, profile);
  const field = fields.find(each => (get(stored, each) ?? '') !== '');
  if (!field) {
    const isField = profile.schema?.properties?.spec?.properties?.[key];
    return errorAt(
      formatPath(isField ? ['spec', key] : fields[0]),
      'path-value-missing',
      `This is needed for {${key}} in the path of the file.`,
      'Give it a value.',
    );
  }
  const value: unknown = get(stored, field);
  return typeof value !== 'object' && SAFE_VALUE.test(String(value))
    ? String(value)
    : errorAt(
        formatPath(field),
        'path-value-invalid',
        `${quote(value)} cannot stand for {${key}} in the path of the file.`,
        'Use up to 63 letters, digits, hyphens, underscores and dots, with a letter or digit at each end, and no file extension.',
      );
}

/**
 * Where a new manifest goes. Resources of two configured kinds may share a name, but not a file.
 * `_` stands for a value that {@link checkFilePath} refuses.
 */
export function filePathOf(
  ref: ResourceRef,
  template: string,
  profile: PathProfile,
  manifest: JsonObject = {},
): string {
  const isDistinct = profile.builtIn || template.includes('{profile}');
  const values: Record<string, string> = {
    name: isDistinct ? ref.name : `${ref.name}.${ref.profile}`,
    namespace: ref.namespace ?? '_',
    profile: ref.profile,
  };
  return fillIn(template, {}, (_, key) => {
    const value = FROM_REF.includes(key)
      ? values[key]
      : valueFor(key, manifest, profile);
    return typeof value === 'string' ? value : '_';
  });
}

/** Whether a manifest has a usable value for each placeholder. */
export function checkFilePath(
  template: string,
  profile: PathProfile,
  manifest: JsonObject,
): Finding[] {
  const keys: string[] = [];
  fillIn(template, {}, (_, key) => String(keys.push(key)));
  return uniq(keys)
    .filter(key => !FROM_REF.includes(key))
    .map(key => valueFor(key, manifest, profile))
    .filter(value => typeof value !== 'string');
}

/** A change never moves a file: where another Application syncs the new folder, the old one would prune the resource. */
export function checkFileStays(
  {
    ref,
    path,
    before,
    after,
  }: { ref: ResourceRef; path: string; before: JsonObject; after: JsonObject },
  template: string,
  profile: PathProfile,
): Finding[] {
  const [old, next] = [before, after].map(each =>
    filePathOf(ref, template, profile, each),
  );
  if (next === old || next === path) {
    return [];
  }
  const wouldGo = checkFilePath(template, profile, after).length
    ? `no longer fits the path ${template}`
    : `would now go to ${next}`;
  return [
    warningAt(
      '',
      'file-stays',
      `Its file stays at ${path}, though it ${wouldGo}.`,
      'The portal finds it in either place. Move it by hand only where that prunes nothing.',
    ),
  ];
}
