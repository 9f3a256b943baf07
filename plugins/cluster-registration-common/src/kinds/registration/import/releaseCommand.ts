import { MARKS } from './protection';
import type { RawCluster } from './types';

type PatchOperation = { op: 'test' | 'remove'; path: string; value?: string };

const NAME = /^[\w.-]+$/;

/**
 * The command that ends the old tool's claim on a resource, or nothing if none
 * is left. Its marks make it a candidate for pruning. Its field ownership keeps
 * a field alive that the registration later drops, such as the server's port.
 */
export function releaseCommand({ metadata }: RawCluster): string | undefined {
  const marks = Object.values(MARKS);
  const removeMarks = (['labels', 'annotations'] as const).flatMap(field =>
    marks
      .flatMap(mark => mark[field])
      .filter(key => key in (metadata[field] ?? {}))
      .map((key): PatchOperation => ({
        op: 'remove',
        path: `/metadata/${field}/${key.replace('/', '~1')}`,
      })),
  );
  const removeManagers = (metadata.managedFields ?? [])
    .map(({ manager = '', fieldsV1 }, index): PatchOperation[] => {
      const isFormer =
        marks.some(mark => mark.manager.test(manager)) ||
        (manager.startsWith('kubectl') && fieldsV1?.['f:spec']);
      const path = `/metadata/managedFields/${index}`;
      // A manager chooses its own name, which ends up in a shell.
      return isFormer && NAME.test(manager)
        ? [
            { op: 'test', path: `${path}/manager`, value: manager },
            { op: 'remove', path },
          ]
        : [];
    })
    // From the end, so that each index still holds.
    .reverse()
    .flat();
  const patch = [...removeManagers, ...removeMarks];
  return patch.length
    ? `kubectl patch clusterbookcluster ${metadata.name} --type=json -p '${JSON.stringify(patch)}'`
    : undefined;
}
