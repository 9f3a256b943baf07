import type { ScalarTag } from 'yaml';

function tag(
  type: string,
  test: RegExp,
  resolve: (source: string) => boolean | number,
): ScalarTag {
  return { tag: `tag:yaml.org,2002:${type}`, default: true, test, resolve };
}

function integer(source: string): number {
  const digits = source.replace(/^[-+]|_/g, '').replace(/^0(?=[0-7]+$)/, '0o');
  return (source.startsWith('-') ? -1 : 1) * Number(digits);
}

/**
 * Where Kubernetes' YAML reader differs from YAML 1.2: more words are
 * booleans, a leading zero means octal, and numbers may hold underscores.
 */
export const KUBERNETES_SCALARS: ScalarTag[] = [
  tag('bool', /^(?:[yY]|[yY]es|YES|[oO]n|ON)$/, () => true),
  tag('bool', /^(?:[nN]|[nN]o|NO|[oO]ff|OFF)$/, () => false),
  tag(
    'int',
    /^[-+]?(?:0[bB]_*[01][01_]*|0[oO]_*[0-7][0-7_]*|0[xX]_*[\da-fA-F][\da-fA-F_]*|\d[\d_]*)$/,
    integer,
  ),
  tag('float', /^[-+]?\d[\d_]*(?:\.[\d_]*)?(?:[eE][-+]?\d+)?$/, source =>
    Number(source.replace(/_/g, '')),
  ),
];
