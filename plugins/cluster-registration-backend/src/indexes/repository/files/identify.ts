import type { JsonObject } from '@backstage/types';
import {
  type Finding,
  type ResourceRef,
  formatResourceRef,
  isJsonObject,
  isOfKind,
  isServed,
  nearMiss,
  parseResourceRef,
} from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';
import { namespaceAtPath, refsAtPath } from './refsAtPath';
import type { FileContext } from './RepositoryContext';

/** A mistake with the severity of a warning may as well be someone else's document. */
type Identified = { ref?: ResourceRef; mistake?: Finding };

function invalid(field: string, value: unknown): Finding {
  return {
    severity: 'error',
    code: 'invalid-name',
    path: `metadata.${field}`,
    message:
      value === undefined || value === null
        ? `metadata.${field} is missing.`
        : `metadata.${field} is not a valid name.`,
    hint: 'Use lowercase letters, digits and hyphens, and put a number in quotes.',
  };
}

function isPart(value: unknown): value is string {
  return (
    typeof value === 'string' &&
    parseResourceRef(`a/b/c/${value}`) !== undefined
  );
}

/** Which resource a document is, or was meant to be. The path stands in for what it does not say. */
export function identify(
  value: JsonObject,
  { path, target, profiles }: FileContext,
): Identified {
  const served = profiles.find(({ type }) => isOfKind(value, type));
  if (served && !isServed(value, served.type)) {
    return {};
  }
  const miss = served ? undefined : nearMiss(value, profiles);
  const profile =
    served ?? (miss?.finding.severity === 'error' ? miss.meant : undefined);
  if (!profile) {
    return { mistake: miss?.finding };
  }
  const metadata = isJsonObject(value.metadata) ? value.metadata : {};
  // A tool fills these in, so they are no mistake, but only the folder can tell whose file it is.
  const [nameOpen, namespaceOpen] = [metadata.name, metadata.namespace].map(
    each => typeof each === 'string' && /\$\{|\{\{|<path:|^ENC\[/.test(each),
  );
  if (
    nameOpen ||
    (namespaceOpen && !namespaceAtPath(path, target.pathTemplate))
  ) {
    return {};
  }
  // A file may leave its namespace to the tool that applies it. Its folder is then the best guess.
  const inFolder = (): string =>
    namespaceAtPath(path, target.pathTemplate) ?? 'default';
  const { namespaced } = profile.type;
  const written = namespaced
    ? (!namespaceOpen && metadata.namespace) || inFolder()
    : undefined;
  const hasName = isPart(metadata.name);
  const hasNamespace = !namespaced || isPart(written);
  const name = hasName
    ? String(metadata.name)
    : refsAtPath({ path, target, profiles: [profile] })[0]?.name;
  const ref = name
    ? parseResourceRef(
        formatResourceRef({
          target: target.id,
          profile: profile.id,
          namespace: hasNamespace
            ? (written as string | undefined)
            : inFolder(),
          name,
        }),
      )
    : undefined;
  if (miss || (hasName && hasNamespace)) {
    return { ref, mistake: miss?.finding };
  }
  const field = hasName ? 'namespace' : 'name';
  return { ref, mistake: invalid(field, metadata[field]) };
}
