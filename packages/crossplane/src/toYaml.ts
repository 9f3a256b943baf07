import { stringify } from 'yaml';

/** YAML for Kubernetes, which reads an unquoted `no` or `on` as a boolean. */
export function toYaml(value: unknown): string {
  return stringify(value, {
    version: '1.1',
    aliasDuplicateObjects: false,
    blockQuote: 'literal',
    lineWidth: 0,
  });
}
