import { readFileSync, writeFileSync } from 'node:fs';
import { format, resolveConfig } from 'prettier';
import { parseDocument } from 'yaml';
import { OPENAPI_FILE as filepath } from '../../http/createOpenApiRouter';
import { generateSchemas } from './generateSchemas';

/** `npm run openapi` */
async function main(): Promise<void> {
  const document = parseDocument(readFileSync(filepath, 'utf8'));
  document.setIn(
    ['components', 'schemas'],
    document.createNode(generateSchemas(document.toJS())),
  );
  const options = { ...(await resolveConfig(filepath)), filepath };
  const text = document.toString({ lineWidth: 0 });
  writeFileSync(filepath, await format(text, options));
}

main().catch((error: Error) => {
  console.error(error);
  process.exitCode = 1;
});
