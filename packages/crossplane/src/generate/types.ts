import type { Catalogue } from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';
import type { Composition, Xrd } from '../types';

export type GeneratedFile = {
  path: string;
  content: string;
};

/** What the generator makes one Configuration from. */
export type ConfigurationSource = {
  /** The package's folder. */
  name: string;
  xrd(catalogue: Catalogue): Xrd;
  composition(catalogue: Catalogue): Composition;
};
