import {
  type ResourceRef,
  filePathOf,
  withWildcards,
} from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';
import { escapeRegExp } from 'lodash';
import type { FileContext } from './RepositoryContext';

const PARTS: Record<string, string> = {
  name: '[a-z0-9][a-z0-9.-]*',
  namespace: '[a-z0-9-]+',
};

/** The namespace whose folder a path is in, if the template gives each its own. */
export function namespaceAtPath(
  path: string,
  template: string,
): string | undefined {
  const [before, ...after] = withWildcards(template).split('{namespace}');
  const pattern = escapeRegExp(before).replace(/\\{\w+\\}|\\\*/g, '[^/]+');
  const found = after.length
    ? `${path}/`.match(`^${pattern}(${PARTS.namespace})/`)
    : null;
  return found?.[1];
}

function toPattern(template: string): string {
  const seen = new Set<string>();
  const pattern = escapeRegExp(template.replace(/\.ya?ml$/, '')).replace(
    /\\{(\w+)\\}/g,
    (_, part) => {
      const repeated = seen.has(part);
      seen.add(part);
      return repeated ? `\\k<${part}>` : `(?<${part}>${PARTS[part]})`;
    },
  );
  return `^${pattern.replaceAll('\\*', '[^/]+')}\\.ya?ml$`;
}

/** The resources that the portal would write to this path. They lack a namespace if the template does. */
export function refsAtPath({
  path,
  target: { id: target, pathTemplate },
  profiles,
}: FileContext): ResourceRef[] {
  return profiles.flatMap(served => {
    const { id: profile, type } = served;
    const template = filePathOf(
      {
        target,
        profile,
        name: '{name}',
        namespace: type.namespaced ? '{namespace}' : undefined,
      },
      withWildcards(pathTemplate),
      served,
    );
    const { name, namespace } = path.match(toPattern(template))?.groups ?? {};
    return name ? [{ target, profile, namespace, name }] : [];
  });
}
