import type { Catalogue } from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';
import { SOURCES } from './configurations/sources';
import { editorSchema } from './generate/editorSchema';
import { toYaml } from './generate/toYaml';
import type { GeneratedFile } from './generate/types';
import { readPackageFile } from './readPackageFile';

/** The files of every Configuration for a catalogue, and a schema of each kind for editors, by their paths below one folder. */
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
    const definition = xrd(catalogue);
    const schema = JSON.stringify(editorSchema(definition, notice));
    return [
      { path, content: readPackageFile(path) },
      api('definition.yaml', definition),
      api('composition.yaml', composition(catalogue)),
      { path: `schemas/${name}.json`, content: `${schema}\n` },
    ];
  });
}
