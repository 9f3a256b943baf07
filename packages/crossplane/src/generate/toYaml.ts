import { stringify } from 'yaml';

/** Keeps inline KCL readable, and quotes what Kubernetes would take for a boolean. */
export function toYaml(value: unknown): string {
  return stringify(value, {
    version: '1.1',
    aliasDuplicateObjects: false,
    blockQuote: 'literal',
    lineWidth: 0,
  });
}
