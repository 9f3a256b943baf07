/** A Backstage release, by the version of `@backstage/create-app` that came with it. */
export const RELEASES = {
  '1.49': '0.8.1',
  '1.55': '0.9.2',
  /** That template, with each of Backstage's packages at the registry's `latest`. */
  newest: '0.9.2',
} as const;

/** An app from Backstage's own generator, outside this checkout. */
export type StockApp = {
  folder: string;
  release: keyof typeof RELEASES;
  frontend: 'new' | 'legacy';
};
