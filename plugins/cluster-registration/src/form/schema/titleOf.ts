import type { PathSegments } from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';

const ACRONYMS =
  /^(?:acl|api|arn|aws|ca|cidr|cpu|dns|fqdn|gcp|https?|iam|id|ip|jwt|kms|oidc|ssh|ssl|tcp|tls|ttl|udp|uri|url|vpc)$/;

/** A field's name in words: `caBundle` is "CA Bundle", and `s3Bucket` "S3 Bucket". */
export function titleOf(key: string | number = ''): string {
  return String(key)
    .replace(/([a-z\d])([A-Z])/g, '$1 $2')
    .replace(/([A-Z])([A-Z][a-z]{2})/g, '$1 $2')
    .split(/[\s_-]+/)
    .map(word =>
      ACRONYMS.test(word.toLocaleLowerCase('en-US'))
        ? word.toLocaleUpperCase('en-US')
        : word.replace(/^./, first => first.toLocaleUpperCase('en-US')),
    )
    .join(' ');
}

const GENERIC = /^(?:name|namespace|kind|key|id|enabled)$/;

/** For a field that is shown outside its group, where "Name" would say too little. */
export function titleOutOfPlace(path: PathSegments): string {
  const [key, parent] = [...path].reverse();
  return GENERIC.test(String(key)) && typeof parent === 'string'
    ? `${titleOf(parent)} ${titleOf(key)}`
    : titleOf(key);
}
