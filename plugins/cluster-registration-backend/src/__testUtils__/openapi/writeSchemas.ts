import { readFileSync, writeFileSync } from 'node:fs';
import { format, resolveConfig } from 'prettier';
import { parseDocument } from 'yaml';
import { OPENAPI_FILE } from '../../http/createOpenApiRouter';
import { generateRequestTypes } from './generateRequestTypes';
import { generateSchemas } from './generateSchemas';

async function write(filepath: string, text: string): Promise<void> {
  const options = { ...(await resolveConfig(filepath)), filepath };
  writeFileSync(filepath, await format(text, options));
}

/** `npm run openapi`: from the requests' Zod schemas to their types, and from all types to the description. */
async function main(): Promise<void> {
  for (const [path, source] of generateRequestTypes()) {
    await write(path, source);
  }
  const document = parseDocument(readFileSync(OPENAPI_FILE, 'utf8'));
  document.setIn(
    ['components', 'schemas'],
    document.createNode(generateSchemas(document.toJS())),
  );
  await write(OPENAPI_FILE, document.toString({ lineWidth: 0 }));
}

main().catch((error: Error) => {
  console.error(error);
  process.exitCode = 1;
});
