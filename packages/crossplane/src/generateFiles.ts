import { join } from 'node:path';
import { format, resolveConfig } from 'prettier';
import { buildConfigurations } from './buildConfigurations';
import { derivedFiles } from './configurations/derivedFiles';
import {
  catalogueFiles,
  readDefaultCatalogue,
} from './generate/catalogueFiles';
import { NOTICE } from './generate/notice';
import { profileSchema } from './generate/profileSchema';
import type { GeneratedFile } from './generate/types';
import { REPOSITORY_DIR } from './paths';

/** Every generated file, as it should be, by its path from the repository's root. */
export async function generateFiles(): Promise<GeneratedFile[]> {
  const catalogue = readDefaultCatalogue();
  const files = [
    ...buildConfigurations(catalogue, NOTICE).map(({ path, content }) => ({
      path: path.startsWith('schemas/') ? path : `packages/crossplane/${path}`,
      content,
    })),
    ...(await derivedFiles(catalogue)),
    ...catalogueFiles(),
    profileSchema(),
  ];
  return Promise.all(files.map(formatted));
}

async function formatted({
  path,
  content,
}: GeneratedFile): Promise<GeneratedFile> {
  const filepath = join(REPOSITORY_DIR, path);
  const options = await resolveConfig(filepath);
  return { path, content: await format(content, { ...options, filepath }) };
}
