import type { Finding } from '../findings/Finding';
import { errorAt } from '../findings/findings';
import { checkKustomizedAddition } from '../kustomize/checkBuilds';
import type { Kustomizations } from '../kustomize/Kustomizations';
import type { Manifest } from '../manifest/types';
import { checkNewPlaceholders } from './keepText';
import { FLUX, findSyntax, placeholdersIn } from './placeholdersIn';
import { touching } from '../manifest/touching';

/**
 * Whether the tools that apply a folder would take a new resource as it was asked for.
 *
 * @param lister - the kustomization that is going to list its file
 */
export function checkNewFile(
  path: string,
  manifest: Manifest,
  kustomizations: Kustomizations,
  lister: string | undefined,
): Finding[] {
  const inChart = kustomizations.isInChart(path);
  const builds = kustomizations.build(path, manifest, lister ? [lister] : []);
  const isOwnText = touching(findSyntax(manifest, [FLUX]));
  return [
    ...checkKustomizedAddition(builds, manifest),
    // The draft knew neither of a chart, nor of annotations that a kustomization adds.
    ...(builds.length > 0 ? builds : [{ manifest }]).flatMap(built => {
      const filledIn = placeholdersIn(built.manifest, inChart);
      const isFilledIn = touching(filledIn);
      return [
        ...checkNewPlaceholders(built.manifest, manifest, inChart),
        ...findSyntax(built.manifest, [FLUX])
          .filter(field => !isOwnText(field) && !isFilledIn(field))
          .map(field =>
            errorAt(
              field.path,
              'transformed',
              'A kustomization puts a Flux variable here, which would not be substituted: substitution is off for a resource whose own text holds ${ or $$.',
              'Write the text without them.',
            ),
          ),
      ];
    }),
  ];
}
