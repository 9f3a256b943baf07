import type { Resource } from '../../kubernetes/types';

type ObjectSpec = {
  forProvider: { manifest: Resource };
  managementPolicies: string[];
  providerConfigRef: { kind: string; name: string };
  readiness?: { policy: string };
  watch: boolean;
};

/** provider-kubernetes' `Object`, with the schema's defaults filled in. */
export type ProviderObject = Resource<
  ObjectSpec,
  { atProvider?: { manifest?: Resource } }
> & { spec: ObjectSpec };
