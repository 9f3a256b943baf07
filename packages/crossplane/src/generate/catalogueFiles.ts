import {
  type Catalogue,
  catalogueFileSchema,
  parseCatalogue,
  REGISTRATION_CATALOGUE_RULES,
} from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { zodToJsonSchema } from 'zod-to-json-schema';
import { PACKAGE_DIR } from '../paths';
import { NOTICE } from './notice';
import type { GeneratedFile } from './types';

/** From its file: the copy in the common package is stale until it is generated. */
export function readDefaultCatalogue(): Catalogue {
  const text = readFileSync(join(PACKAGE_DIR, 'components.yaml'), 'utf8');
  return parseCatalogue(text, REGISTRATION_CATALOGUE_RULES);
}

/** The default catalogue for the common package, and the format's schema for editors. */
export function catalogueFiles(): GeneratedFile[] {
  return [
    {
      path: 'plugins/cluster-registration-common/src/kinds/registration/generated/catalogue.ts',
      content: `// ${NOTICE}
import type { CatalogueFile } from '../../../engine/components/catalogueFileSchema';

export const defaultCatalogueFile: CatalogueFile = ${JSON.stringify(readDefaultCatalogue().source)};
`,
    },
    {
      path: 'schemas/components.json',
      content: JSON.stringify({
        title: 'Component catalogue',
        ...zodToJsonSchema(catalogueFileSchema, { $refStrategy: 'none' }),
      }),
    },
  ];
}
