import GithubSlugger from 'github-slugger';
import MarkdownIt from 'markdown-it';
import { globSync, readFileSync } from 'node:fs';
import { basename, join } from 'node:path';

export const root = join(__dirname, '../..');

/** A fenced block. Its marks are the words after the language, which a rendered page hides. */
export type Block = {
  page: string;
  line: number;
  language: string;
  marks: Record<string, string>;
  text: string;
};

export type Page = {
  path: string;
  text: string;
  blocks: Block[];
  links: string[];
  anchors: string[];
  codeSpans: string[];
};

const markdown = new MarkdownIt({ html: true });

function parseInfo(info: string): Pick<Block, 'language' | 'marks'> {
  const [language = '', ...rest] = info.trim().split(' ');
  const words = rest.join(' ').matchAll(/([\w-]+)(?:="(.*?)"|=(\S+))?/g);
  const marks = Array.from(words, ([, key, quoted, bare]) => [
    key,
    quoted ?? bare ?? '',
  ]);
  return { language, marks: Object.fromEntries(marks) };
}

export function parsePage(path: string, text: string): Page {
  const tokens = markdown.parse(text, {});
  const inline = tokens.flatMap(({ children }) => children ?? []);
  const slugger = new GithubSlugger();
  return {
    path,
    text,
    blocks: tokens
      .filter(({ type }) => type === 'fence' || type === 'code_block')
      .map(({ info, map, content }) => ({
        page: path,
        line: map![0] + 1,
        text: content,
        ...parseInfo(info),
      })),
    links: inline.flatMap(
      token => token.attrGet('href') ?? token.attrGet('src') ?? [],
    ),
    anchors: tokens
      .filter((_, index) => tokens[index - 1]?.type === 'heading_open')
      .map(({ children }) => children!.map(({ content }) => content).join(''))
      .map(heading => slugger.slug(heading)),
    codeSpans: inline
      .filter(({ type }) => type === 'code_inline')
      .map(({ content }) => content),
  };
}

export function readPage(path: string): Page {
  return parsePage(path, readFileSync(join(root, path), 'utf8'));
}

const BUILT = ['node_modules', 'dist', 'dist-types'];

/** Every Markdown file but the API reports, which their generator checks. */
export const PAGES: Page[] = globSync('**/*.md', {
  cwd: root,
  exclude: path => BUILT.includes(basename(path)),
})
  .filter(path => !path.endsWith('.api.md'))
  .sort()
  .map(readPage);
