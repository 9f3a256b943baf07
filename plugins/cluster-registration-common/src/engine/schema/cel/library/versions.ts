import { type CelFunc, celFunc } from '@bufbuild/cel';
import type { SemVer } from 'semver';
import parseSemver from 'semver/functions/parse';
import { BOOL, DYN, Opaque, STRING } from '../Opaque';

export const VERSION = new Opaque<SemVer>(
  'semantic version',
  ({ version }) => version,
);

/** Turns `v1.02` into `1.2.0`. */
function normalized(text: string): string {
  const [major, minor = '0', patch = '0', ...rest] = text
    .replace(/^v/, '')
    .split('.');
  const numbers = [major, minor, patch].map(part =>
    part.replace(/^0+(?=\d)/, ''),
  );
  return [...numbers, ...rest].join('.');
}

function parse(given: string, normalize = false): SemVer | undefined {
  const text = normalize ? normalized(given) : given;
  // The library would pass over a "v" and blanks.
  return (/^\d\S*$/.test(text) && parseSemver(text)) || undefined;
}

export const versions = (): CelFunc[] => [
  ...VERSION.readers(['semver', 'isSemver'], parse),
  celFunc('semver', [STRING, BOOL], DYN, (text, normalize) =>
    VERSION.wrap(VERSION.expect(parse(text, normalize), text)),
  ),
  celFunc('isSemver', [STRING, BOOL], BOOL, (text, normalize) =>
    Boolean(parse(text, normalize)),
  ),
  ...VERSION.methods({
    major: version => BigInt(version.major),
    minor: version => BigInt(version.minor),
    patch: version => BigInt(version.patch),
  }),
];
