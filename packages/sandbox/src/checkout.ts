import { delimiter, resolve } from 'node:path';

/** A path in this checkout. The sandbox is never packaged, so its own location tells. */
export function inCheckout(...segments: string[]): string {
  // eslint-disable-next-line no-restricted-syntax
  return resolve(__dirname, '../../..', ...segments);
}

/** A PATH on which the programs from environment.yml come first. */
export function toolsPath(): string {
  return [inCheckout('.tools/env/bin'), process.env.PATH].join(delimiter);
}
