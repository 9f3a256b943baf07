import { readFileSync } from 'node:fs';
import { inCheckout } from '../checkout';
import type { StockApp } from './StockApp';

export type Block = {
  language: string;
  /** The file that it changes. */
  file?: string;
  text: string;
};

const FRONTENDS = {
  new: 'New frontend system',
  legacy: 'Legacy frontend system',
};

const HEADING_OR_BLOCK =
  /^(?<level>##+) (?<heading>[^\n]*)$|^```(?<language>\w+)(?<info>[^\n]*)\n(?<text>.*?)^```$/gms;

/** The steps in a page that are for an app on this frontend system, by section. */
export function installGuide(
  frontend: StockApp['frontend'],
  path: string = 'docs/install.md',
): Map<string, Block[]> {
  const page = readFileSync(inCheckout(path), 'utf8');
  const other = FRONTENDS[frontend === 'new' ? 'legacy' : 'new'];
  const sections = new Map<string, Block[]>();
  let section = '';
  let skipping = false;
  for (const { groups } of page.matchAll(HEADING_OR_BLOCK)) {
    const { level, heading, language, info, text } = groups!;
    if (heading) {
      section = level === '##' ? heading : section;
      skipping = heading === other;
    } else if (!skipping && !/ (in=checkout|from=)/.test(info)) {
      const file = /title="(.*)"/.exec(info)?.[1];
      const earlier = sections.get(section) ?? [];
      sections.set(section, [...earlier, { language, file, text }]);
    }
  }
  return sections;
}
