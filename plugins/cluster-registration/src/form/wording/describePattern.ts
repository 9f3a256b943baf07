const LABEL = '[a-z0-9]([-a-z0-9]*[a-z0-9])?';
const SUBDOMAIN = `${LABEL}([.]${LABEL})*`;
const OCTET = '(25[0-5]|2[0-4][0-9]|1[0-9][0-9]|[1-9]?[0-9])';
const ENDS = 'starting and ending with a letter or digit';

const COMMON = new Map([
  [LABEL, `Use lowercase letters, digits and hyphens, ${ENDS}.`],
  [SUBDOMAIN, `Use lowercase letters, digits, hyphens and dots, ${ENDS}.`],
  [
    `([*][.])?${SUBDOMAIN}`,
    'Use a DNS name in lower case. It may start with "*.".',
  ],
  [
    '[A-Za-z0-9]([-A-Za-z0-9_.]*[A-Za-z0-9])?',
    `Use letters, digits, "-", "_" and ".", ${ENDS}.`,
  ],
  [
    '([A-Za-z0-9]([-A-Za-z0-9_.]{0,61}[A-Za-z0-9])?)?',
    `Use up to 63 letters, digits, "-", "_" and ".", ${ENDS}.`,
  ],
  [`(${OCTET}[.]){3}${OCTET}`, 'Use four numbers with dots, as in 192.0.2.10.'],
  [`(${OCTET}[.]){2}${OCTET}`, 'Use three numbers with dots, as in 192.0.2.'],
]);

const RANGES: Record<string, string> = {
  'a-z': 'lowercase letters',
  'A-Z': 'capitals',
  '0-9': 'digits',
};

/** A sentence for Kubernetes' usual patterns, and for one that only lists characters. */
export function describePattern(pattern: string): string | undefined {
  const body = /^\^(.*)\$$/.exec(pattern.replaceAll('\\.', '[.]'))?.[1] ?? '';
  const list = /^\^\[([^\\\]^[]+)\][+*]\$$/.exec(pattern)?.[1];
  const parts = list
    ?.match(/.-.|./g)
    ?.map(
      part =>
        RANGES[part] ??
        (part.length > 1 ? part.replace('-', ' to ') : `"${part}"`),
    );
  return COMMON.get(body) ?? (parts && `Use only ${parts.join(', ')}.`);
}
