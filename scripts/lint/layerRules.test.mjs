import { expect, it } from '@jest/globals';
import { ESLint } from 'eslint';
import * as fs from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { root } from '../lib/paths.mjs';
import layerRules from './layerRules.js';

/** Lints a package whose files each import some others. */
async function lint(imports, layers = []) {
  const cwd = fs.mkdtempSync(join(tmpdir(), 'layers-'));
  try {
    for (const [file, paths] of Object.entries(imports)) {
      const path = join(cwd, 'src', `${file}.ts`);
      fs.mkdirSync(dirname(path), { recursive: true });
      fs.writeFileSync(path, paths.map(to => `import '${to}';\n`).join(''));
    }
    const results = await new ESLint({
      cwd,
      useEslintrc: false,
      resolvePluginsRelativeTo: root,
      baseConfig: {
        parserOptions: { ecmaVersion: 2022, sourceType: 'module' },
        plugins: ['import'],
        overrides: [layerRules(join(cwd, 'src'), { '.': layers })],
      },
    }).lintFiles('src/**/*.ts');
    return results.flatMap(({ messages }) => messages.map(m => m.message));
  } finally {
    fs.rmSync(cwd, { recursive: true });
  }
}

it('refuses an import from a higher layer, but not in a test', async () => {
  const files = {
    'engine/plan': ['../kinds/one'],
    'engine/plan.test': ['../kinds/one'],
    'kinds/one': [],
  };
  expect(await lint(files, [['engine'], ['kinds']])).toEqual([
    expect.stringContaining('higher layer'),
  ]);
  expect(await lint(files, [['kinds'], ['engine']])).toEqual([]);
});

it('refuses a cycle of folders at any depth, though no file is on one', async () => {
  const messages = await lint({
    'top/a/first': ['../b/deep/second'],
    'top/a/last': [],
    'top/b/deep/second': [],
    'top/b/third': ['../c'],
    'top/c/index': [],
    'top/c/fourth': ['../a/last'],
    'top/d/bystander': ['../a/first'],
  });
  expect(messages).toHaveLength(3);
  expect(messages[0]).toContain('top/a → top/b → top/c → top/a');
});

it('notices a layer that has been renamed', async () => {
  await expect(lint({ 'a/one': [] }, [['a'], ['b']])).rejects.toThrow(
    'b, which is no folder',
  );
});
