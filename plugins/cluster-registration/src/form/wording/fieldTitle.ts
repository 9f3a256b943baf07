import {
  OWNER_PATH,
  type ProfileData,
  formatPath,
  parsePath,
  schemaAt,
  settingPath,
  switchPath,
} from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';
import { titleOutOfPlace } from '../schema/titleOf';

export type Named = Partial<Pick<ProfileData, 'schema' | 'components'>>;

const ENTRIES: Record<string, string> = {
  labels: 'Label',
  annotations: 'Annotation',
};

/** What the form calls the field at a path. A whole manifest or spec has no title. */
export function fieldTitle(path: string, profile: Named = {}): string {
  const { components = [], settings = [] } =
    profile.components?.catalogue ?? {};
  const known =
    components.find(each => formatPath(switchPath(profile, each)) === path) ??
    settings.find(each => formatPath(settingPath(profile, each)) === path)
      ?.schema;
  if (known?.title) {
    return known.title;
  }
  if (path === OWNER_PATH) {
    return 'Owner';
  }
  const segments = parsePath(path);
  const [key, parent] = [...segments].reverse();
  if (['', 'spec', 'metadata'].includes(path)) {
    return '';
  }
  if (Object.hasOwn(ENTRIES, parent)) {
    return `${ENTRIES[parent]} ${key}`;
  }
  if (typeof key === 'number') {
    return `${fieldTitle(formatPath(segments.slice(0, -1)), profile)}, item ${key + 1}`;
  }
  const title = profile.schema && schemaAt(profile.schema, segments)?.title;
  return title ?? titleOutOfPlace(segments.slice(segments.length > 1 ? 1 : 0));
}
