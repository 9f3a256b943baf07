import { defineComponents } from './defineComponents';

export const security = defineComponents('security', {
  'external-secrets': {
    title: 'External Secrets',
    description:
      'Installs the operator that copies secrets from stores such as Vault into the cluster.',
    releasePrefix: 'external-secrets-install-security-',
    whenSwitchedOff: 'left-running',
  },
  kyverno: {
    title: 'Kyverno',
    description:
      'Installs the policy engine that checks and changes resources as they are applied.',
    releasePrefix: 'kyverno-install-security-',
    whenSwitchedOff: 'left-running',
  },
});
