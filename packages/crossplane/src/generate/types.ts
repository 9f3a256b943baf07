import type { Composition, Xrd } from '../types';

export type GeneratedFile = {
  /** From the repository's root. */
  path: string;
  content: string;
};

/** What the generator makes one Configuration from. */
export type ConfigurationSource = {
  /** The package's folder. */
  name: string;
  xrd: Xrd;
  composition(): Composition;
  /** Whatever else derives from it, such as types and docs. */
  derivedFiles(): Promise<GeneratedFile[]>;
};
