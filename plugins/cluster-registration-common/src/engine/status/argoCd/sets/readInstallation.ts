import { type MetadataUse, readUses } from './readUses';
import { anyObject, objects, stringsIn, text } from './specParts';

/** What a catalogue has to know of the Applications that a set makes. */
export type Installation = {
  uses: MetadataUse[];
  /** The templates of its Helm releases' names. */
  releases: string[];
  /** Whether they deploy to Argo CD's own namespace, as an app of apps does. */
  parent: boolean;
};

/** The sources of a set's template, whether it has `source` or `sources`. */
export function sourcesOf(spec: unknown): Record<string, unknown>[] {
  const template = anyObject.parse(anyObject.parse(spec).template);
  const { source, sources } = anyObject.parse(template.spec);
  const several = objects.parse(sources);
  return several.length ? several : [anyObject.parse(source)];
}

export function readInstallation(
  spec: Record<string, unknown>,
  namespace: string = 'argocd',
): Installation {
  const template = anyObject.parse(spec.template);
  const name = text.parse(anyObject.parse(template.metadata).name);
  const destination = anyObject.parse(
    anyObject.parse(template.spec).destination,
  );
  const isFixed = !`${destination.server}${destination.name}`.includes('{{');
  const sources = sourcesOf(spec);
  return {
    uses: readUses(
      stringsIn(spec).map(([, each]) => each),
      spec.goTemplate === true,
    ),
    // Without a name of its own, a release is called after its Application.
    releases: sources
      .filter(({ chart, helm }) => chart || helm)
      .map(({ helm }) => text.parse(anyObject.parse(helm).releaseName) || name),
    parent:
      destination.namespace === namespace &&
      // Argo CD's own chart goes to that namespace too, on each cluster.
      (isFixed || !sources.some(({ chart }) => chart)),
  };
}
