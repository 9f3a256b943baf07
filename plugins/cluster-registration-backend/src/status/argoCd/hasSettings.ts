import {
  type ApplicationSet,
  type ArgoCdCluster,
  UNKNOWN,
  rendererFor,
  selectorSelects,
} from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';
import type { Application } from '../../indexes/argoCd/Application';
import { shortHash, signatureOf } from '../../indexes/argoCd/hashLines';

/**
 * Whether an Application's spec is what its set makes of the cluster's present labels
 * and annotations. Nothing if no line speaks against that, but some cannot be worked out.
 */
export function hasSettings(
  { lineHashes = [] }: Application,
  set: ApplicationSet,
  name: string,
  cluster: ArgoCdCluster,
): boolean | undefined {
  const opaque = set.opaque || set.readsServer;
  if (!set.fields.length) {
    return opaque ? undefined : true;
  }
  if (lineHashes[0] !== signatureOf(set.fields)) {
    return undefined;
  }
  const answers = set.generators
    .filter(({ selector }) => selectorSelects(selector, cluster) !== 'no')
    .map(generator => {
      const render = rendererFor(set, generator, name, cluster);
      const found = set.fields.flatMap(({ path, lines }) =>
        lines
          .map(render)
          .map(line =>
            line.includes(UNKNOWN) || line.includes('\n')
              ? undefined
              : lineHashes.includes(shortHash([path, line])),
          ),
      );
      const whole = !found.includes(undefined) && !opaque;
      return found.includes(false) ? false : whole || undefined;
    });
  if (answers.includes(true)) {
    return true;
  }
  return answers.length && !answers.includes(undefined) ? false : undefined;
}
