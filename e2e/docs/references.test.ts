import { expect, test } from '@playwright/test';
import { existsSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { scripts } from '../../package.json';
import { DEFINITION_SCHEMA } from '../../plugins/cluster-registration-common/src/engine/profile/definition/definitionSchema';
import { configSchema } from './checks/appConfig';
import { commandLine, commandsOf } from './checks/commandLine';
import { loadActions } from './checks/scaffolder';
import { PAGES, readPage, root } from './pages';

const COMMANDS = commandsOf(commandLine());

/** The page and the anchor that each of a page's relative links leads to. */
function destinations({ path, links }): string[][] {
  return links
    .filter(link => !/^[a-z]+:/.test(link))
    .map(link => decodeURI(link).split('#'))
    .map(([file, anchor]) => [file ? join(dirname(path), file) : path, anchor]);
}

function pageAt(path: string) {
  return PAGES.find(page =>
    [path, join(path, 'README.md')].includes(page.path),
  );
}

/** The text under the second-level heading that has these words. */
function section(path: string, heading: string): string {
  const sections = readPage(path).text.split(/^## /m);
  return sections.find(text => text.split('\n')[0].includes(heading)) ?? '';
}

/** The paths of a schema's leaves, such as `access[].group`. */
function leaves(schema, path = ''): string[] {
  if (schema.items?.properties) {
    return leaves(schema.items, `${path}[]`);
  }
  return schema.properties
    ? Object.entries(schema.properties).flatMap(([key, child]) =>
        leaves(child, path ? `${path}.${key}` : key),
      )
    : [path];
}

test('every relative link and anchor leads somewhere', () => {
  const broken = PAGES.flatMap(page =>
    destinations(page)
      .filter(([path, anchor]) =>
        anchor
          ? !pageAt(path)?.anchors.includes(anchor)
          : !existsSync(join(root, path)),
      )
      .map(([path, anchor = '']) => `${page.path} → ${path}#${anchor}`),
  );
  expect(broken).toEqual([]);
});

test('the README leads to every page of the manual', () => {
  const linked = destinations(readPage('README.md')).map(([path]) => path);
  const manual = PAGES.map(({ path }) => path).filter(path =>
    path.startsWith('docs/'),
  );
  expect(manual.filter(path => !linked.includes(path))).toEqual([]);
});

test('the README’s figures are those of docs/performance.md', () => {
  const figures = section('README.md', 'Speed').match(/[\d,.]+ m?s\b/g);
  const { text } = readPage('docs/performance.md');
  expect(figures.filter(figure => !text.includes(` ${figure}`))).toEqual([]);
});

test('the scripts, commands and flags that the prose names exist', () => {
  const exists = (span: string) => {
    const [, script] = /^npm run (?:-s )?([a-z:-]+)/.exec(span) ?? [];
    if (!/^clusterreg [a-z]/.test(span)) {
      return !script || script in scripts;
    }
    const [, command] =
      COMMANDS.find(([name]) => span.startsWith(`clusterreg ${name}`)) ?? [];
    const flags = span.match(/--[a-z-]+/g) ?? [];
    return (
      command &&
      flags.every(flag => command.options.some(({ long }) => long === flag))
    );
  };
  const wrong = PAGES.flatMap(({ path, codeSpans }) =>
    codeSpans.filter(span => !exists(span)).map(span => `${path}: ${span}`),
  );
  expect(wrong).toEqual([]);
});

test('docs/cli.md has the flags of every command, and no others', () => {
  const flagsIn = (heading: string) =>
    (section('docs/cli.md', heading).match(/^\| `-[^|]*/gm) ?? []).flatMap(
      cell => cell.match(/--[a-z-]+/g),
    );
  const shared = flagsIn('Shared options');
  for (const [name, { options }] of COMMANDS) {
    const real = options.map(({ long }) => long);
    const documented = flagsIn(`\`${name}\``);
    expect(readPage('docs/cli.md').text).toContain(`## \`${name}\``);
    expect.soft(real, name).toEqual(expect.arrayContaining(documented));
    expect
      .soft([...documented, ...shared], name)
      .toEqual(expect.arrayContaining(real));
  }
});

test('docs/configuration.md has every key', async () => {
  const keys = (await configSchema())
    .serialize()
    .schemas.flatMap(({ value }) => value.properties?.clusterRegistration ?? [])
    .flatMap(schema => leaves(schema))
    .map(key =>
      key.replace('targets[].', '').replace(/^profiles\[.*/, 'profiles'),
    );
  const { codeSpans } = readPage('docs/configuration.md');
  expect(keys).toContain('access[].group');
  expect(keys.filter(key => !codeSpans.includes(key))).toEqual([]);
});

test('docs/profiles.md has every key', () => {
  const { codeSpans, blocks } = readPage('docs/profiles.md');
  const words = [...codeSpans, ...blocks.map(({ text }) => text)]
    .join(' ')
    .split(/\W+/);
  const keys = [
    ...leaves(DEFINITION_SCHEMA),
    ...leaves(DEFINITION_SCHEMA.properties.fields.additionalProperties),
  ].flatMap(path => path.match(/\w+/g));
  expect(keys.filter(key => !words.includes(key))).toEqual([]);
});

test('docs/templates.md has every input and output of the actions', () => {
  for (const { id, schema } of loadActions()) {
    const text =
      section('docs/templates.md', id) +
      section('docs/templates.md', 'Outputs');
    const names = Object.keys({
      ...schema.input.properties,
      ...schema.output.properties,
    });
    expect
      .soft(
        names.filter(name => !text.includes(`\`${name}\``)),
        id,
      )
      .toEqual([]);
  }
});

test('CONTRIBUTING.md has every npm script', () => {
  const { text } = readPage('CONTRIBUTING.md');
  const missing = Object.keys(scripts).filter(
    name =>
      !name.startsWith('pre') &&
      !new RegExp(`\`npm (run )?(-s )?${name}\\b`).test(text),
  );
  expect(missing).toEqual([]);
});
