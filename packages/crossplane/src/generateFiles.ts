import { join } from 'node:path';
import { format, resolveConfig } from 'prettier';
import { SOURCES } from './configurations/sources';
import { REPOSITORY_DIR } from './paths';
import { catalogueFiles } from './generate/catalogueFiles';
import { editorSchema } from './generate/editorSchema';
import { NOTICE } from './generate/notice';
import { toYaml } from './generate/toYaml';
import type { ConfigurationSource, GeneratedFile } from './generate/types';

/** Every generated file, as it should be. */
export async function generateFiles(): Promise<GeneratedFile[]> {
  const files = await Promise.all(SOURCES.map(filesOf));
  return Promise.all([...files.flat(), ...catalogueFiles()].map(formatted));
}

async function filesOf(source: ConfigurationSource): Promise<GeneratedFile[]> {
  const api = (file: string, resource: object): GeneratedFile => ({
    path: `packages/crossplane/${source.name}/apis/${file}`,
    content: `# ${NOTICE}\n${toYaml(resource)}`,
  });
  return [
    api('definition.yaml', source.xrd),
    api('composition.yaml', source.composition()),
    {
      path: `schemas/${source.name}.json`,
      content: JSON.stringify(editorSchema(source.xrd)),
    },
    ...(await source.derivedFiles()),
  ];
}

async function formatted({
  path,
  content,
}: GeneratedFile): Promise<GeneratedFile> {
  const filepath = join(REPOSITORY_DIR, path);
  const options = await resolveConfig(filepath);
  return { path, content: await format(content, { ...options, filepath }) };
}
