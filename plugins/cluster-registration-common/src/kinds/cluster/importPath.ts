import get from 'lodash/get';
import { KUBECONFIG_DEFAULTS } from './constants';

/** Where in Vault the source Vault reads, with `{namespace}` and `{entry}` to fill in. */
export function importPathOf(environment: object | undefined): string {
  const layout: unknown = get(environment, 'kubeconfigs.importPath');
  return (
    (typeof layout === 'string' && layout) || KUBECONFIG_DEFAULTS.importPath
  );
}

/** With a mere hyphen between them, `a` and `b-c` would give the entry of `a-b` and `c`. */
export function keepsNamespacesApart(importPath: string): boolean {
  return importPath
    .split(/[^a-z0-9{}-]/)
    .some(part => part.includes('{namespace}') && !part.includes('{entry}'));
}
