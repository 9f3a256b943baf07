import type { Schema } from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';

const DNS_LABEL = '[a-z0-9]([-a-z0-9]*[a-z0-9])?';

export const OCTET = '(25[0-5]|2[0-4][0-9]|1[0-9][0-9]|[1-9]?[0-9])';

export const dnsLabel = {
  type: 'string',
  maxLength: 63,
  pattern: `^${DNS_LABEL}$`,
} satisfies Schema;

/** The name of most Kubernetes resources: a DNS subdomain. */
export const resourceName = {
  type: 'string',
  maxLength: 253,
  pattern: `^${DNS_LABEL}([.]${DNS_LABEL})*$`,
} satisfies Schema;

export const labelValue = {
  type: 'string',
  maxLength: 63,
  pattern: '^[A-Za-z0-9]([-A-Za-z0-9_.]*[A-Za-z0-9])?$',
} satisfies Schema;

export const ipAddress = {
  type: 'string',
  maxLength: 15,
  pattern: `^(${OCTET}[.]){3}${OCTET}$`,
} satisfies Schema;

/** Crossplane drops a pattern on the name. A name never changes, so this cannot block a later write. */
export const nameIsDnsLabel = {
  rule: `self.metadata.name.matches('${dnsLabel.pattern}')`,
  message:
    "A cluster's name has only lowercase letters, digits and dashes, and starts and ends with a letter or digit.",
  fieldPath: '.metadata.name',
};

export const text = (description: string): Schema => ({
  type: 'string',
  description,
});

export const metadata: Schema = {
  type: 'object',
  properties: { name: { type: 'string', maxLength: dnsLabel.maxLength } },
};
