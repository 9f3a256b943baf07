import type { Catalogue } from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';
import { SOURCES } from './configurations/sources';
import { toYaml } from './generate/toYaml';
import type { GeneratedFile } from './generate/types';
import { readPackageFile } from './readPackageFile';

/** The files of every Configuration for a catalogue, by their paths below one folder. */
export function buildConfigurations(
  catalogue: Catalogue,
  notice: string,
): GeneratedFile[] {
  return SOURCES.flatMap(({ name, xrd, composition }) => {
    const api = (file: string, resource: object): GeneratedFile => ({
      path: `${name}/apis/${file}`,
      content: `# ${notice}\n${toYaml(resource)}`,
    });
    const path = `${name}/crossplane.yaml`;
    return [
      { path, content: readPackageFile(path) },
      api('definition.yaml', xrd(catalogue)),
      api('composition.yaml', composition(catalogue)),
    ];
  });
}
