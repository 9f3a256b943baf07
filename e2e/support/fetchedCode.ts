import type { Page } from '@playwright/test';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';

export const APP_BUILD = join(__dirname, '../../packages/app/dist');

const LIBRARIES = ['yaml', '@bufbuild/cel'];

type Source = { path: string; text: string; ours: boolean };

/** The paths of the app's files that the page fetches from now on. */
export function recordStaticFiles(page: Page): Set<string> {
  const files = new Set<string>();
  page.on('request', request => {
    const { pathname } = new URL(request.url());
    if (pathname.startsWith('/static/')) {
      files.add(pathname);
    }
  });
  return files;
}

/** The modules in those scripts, by the build's source maps. */
export function sourcesIn(
  files: Set<string>,
  build: string = APP_BUILD,
): Source[] {
  return [...files]
    .filter(file => file.endsWith('.js'))
    .flatMap(file => {
      const map: { sources: string[]; sourcesContent: string[] } = JSON.parse(
        readFileSync(join(build, `${file}.map`), 'utf8'),
      );
      return map.sources.map((path, index) => ({
        path,
        text: map.sourcesContent[index],
        ours: path.includes('/plugins/cluster-registration'),
      }));
    });
}

/** Which of the YAML and CEL libraries are there, for whoever's sake, and which of them our own modules import. */
export function formCodeIn(
  sources: Source[],
): Record<'libraries' | 'importedByUs', string[]> {
  return {
    libraries: LIBRARIES.filter(name =>
      sources.some(({ path }) => path.includes(`/node_modules/${name}/`)),
    ),
    importedByUs: LIBRARIES.filter(name => {
      const importing = new RegExp(`^import (?!type )[^;]*'${name}['/]`, 'm');
      return sources.some(({ ours, text }) => ours && importing.test(text));
    }),
  };
}
