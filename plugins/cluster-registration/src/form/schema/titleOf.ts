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
