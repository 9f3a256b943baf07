/**
 * Names one resource that the portal serves.
 *
 * @public
 */
export type ResourceRef = {
  target: string;
  profile: string;
  /** Absent for a cluster-scoped kind. */
  namespace?: string;
  name: string;
};

const NO_NAMESPACE = '_';

/**
 * Writes `<target>/<profile>/<namespace>/<name>`, as the entity annotation holds it.
 *
 * @public
 */
export function formatResourceRef(ref: ResourceRef): string {
  const { target, profile, namespace = NO_NAMESPACE, name } = ref;
  return [target, profile, namespace, name].join('/');
}

/**
 * The reverse of {@link formatResourceRef}, or nothing if the text has another form.
 *
 * @public
 */
export function parseResourceRef(text: string): ResourceRef | undefined {
  const parts = text.split('/');
  if (parts.length !== 4 || !parts.every(part => /^\w[\w.-]*$/.test(part))) {
    return undefined;
  }
  const [target, profile, namespace, name] = parts;
  return {
    target,
    profile,
    ...(namespace !== NO_NAMESPACE && { namespace }),
    name,
  };
}
