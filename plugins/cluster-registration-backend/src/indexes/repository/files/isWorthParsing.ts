import {
  type Profile,
  isJsonObject,
  nearMiss,
  roughText,
} from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';
import { escapeRegExp } from 'lodash';

// Parsing YAML takes most of a second, and 40 MB of memory, for each megabyte.
const ALWAYS_PARSED_BYTES = 64 * 1024;

function isOurs(value: unknown, profiles: Profile[]): boolean {
  return (
    isJsonObject(value) &&
    (profiles.some(({ type }) => type.kind === value.kind) ||
      nearMiss(value, profiles) !== undefined ||
      (Array.isArray(value.items) &&
        value.items.some(item => isOurs(item, profiles))))
  );
}

/** A small file always is, for its faults. A large one is if it may hold a served kind, however broken. */
export function isWorthParsing(
  bytes: Uint8Array,
  profiles: Profile[],
): boolean {
  if (bytes.length <= ALWAYS_PARSED_BYTES) {
    return true;
  }
  const anyOf = (part: 'group' | 'kind'): string =>
    profiles.map(({ type }) => escapeRegExp(type[part] || 'v1')).join('|');
  const is = `["']?[ \\t]*:[ \\t]*["']?`;
  const text = roughText(bytes);
  const namesOurs = new RegExp(
    `apiVersion${is}(?:${anyOf('group')})(?![\\w.-])|^kind${is}(?:${anyOf('kind')})\\b`,
    'm',
  );
  if (!namesOurs.test(text)) {
    return false;
  }
  try {
    // A dump or a dashboard may only mention one, and this parser is a hundred times faster.
    const value: unknown = JSON.parse(text);
    return isOurs(value, profiles);
  } catch {
    return true;
  }
}
