import type { JsonValue } from '@backstage/types';
import {
  type ProfileData,
  isJsonObject,
  isSecretName,
  parsePath,
  secretFields,
} from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';

// A private key, a kubeconfig, a JSON Web Token, or an address with a password.
const SECRET_TEXT =
  /PRIVATE KEY|client-key-data|\beyJ[\w-]{8,}\.eyJ|:\/\/[^\s/:@]*:[^\s/@]+@/;

/** The names of the fields that some profile marks as secrets. */
const marked = new Set<string | number | undefined>();

export function noteSecretFields(profile: ProfileData): void {
  for (const pattern of Object.keys(secretFields(profile))) {
    marked.add(parsePath(pattern).findLast(key => key !== '*'));
  }
}

const soundsSecret = (name: JsonValue | undefined): boolean =>
  typeof name === 'string' && isSecretName(name.replace(/[-_]/g, ''));

/** A value less all that may be a secret, and the names of the fields that it lost. */
export function safeToKeep(root: JsonValue | undefined): {
  value?: JsonValue;
  leftOut: string[];
} {
  const leftOut = new Set<string>();
  function clean(
    value: JsonValue | undefined,
    name: string,
  ): JsonValue | undefined {
    const isSecret =
      marked.has(name) ||
      (typeof value === 'number' && soundsSecret(name)) ||
      (typeof value === 'string' &&
        (soundsSecret(name) || SECRET_TEXT.test(value)));
    if (isSecret) {
      leftOut.add(name);
      return undefined;
    }
    if (Array.isArray(value)) {
      return value
        .map(item => clean(item, name))
        .filter(item => item !== undefined);
    }
    if (!isJsonObject(value)) {
      return value;
    }
    // In a list of variables, each has its name beside its value.
    const nameOf = (key: string): string =>
      key === 'value' && soundsSecret(value.name) ? String(value.name) : key;
    return Object.fromEntries(
      Object.entries(value)
        .map(([key, each]) => [key, clean(each, nameOf(key))])
        .filter(([, each]) => each !== undefined),
    );
  }
  const value = clean(root, '');
  return { value, leftOut: [...leftOut].filter(Boolean) };
}
