import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { parseArgs } from 'node:util';
import { generateFiles } from '../generateFiles';
import { REPOSITORY_DIR } from '../paths';

/** Writes the generated files. With `--check`, it only fails if one is stale. */
async function main(): Promise<void> {
  const { values } = parseArgs({ options: { check: { type: 'boolean' } } });
  for (const { path, content } of await generateFiles()) {
    const file = join(REPOSITORY_DIR, path);
    if (existsSync(file) && readFileSync(file, 'utf8') === content) continue;
    if (values.check) {
      console.error(`${path} is stale. Run npm run generate.`);
      process.exitCode = 1;
    } else {
      mkdirSync(dirname(file), { recursive: true });
      writeFileSync(file, content);
      console.log(`Wrote ${path}`);
    }
  }
}

main().catch((error: Error) => {
  console.error(error.message);
  process.exitCode = 1;
});
