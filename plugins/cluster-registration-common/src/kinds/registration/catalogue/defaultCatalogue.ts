import type { Catalogue } from '../../../engine/components/Catalogue';
import { resolveCatalogue } from '../../../engine/components/resolveCatalogue';
import { defaultCatalogueFile } from '../generated/catalogue';

/** The catalogue that our Configurations are built from. A target's XRD may have another. */
export const DEFAULT_CATALOGUE: Catalogue =
  resolveCatalogue(defaultCatalogueFile);
