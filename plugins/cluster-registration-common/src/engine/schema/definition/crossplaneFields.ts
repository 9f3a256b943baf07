import type { Schema } from '../Schema';

const LEGACY = [
  'compositionRef',
  'compositionSelector',
  'compositionRevisionRef',
  'compositionRevisionSelector',
  'compositionUpdatePolicy',
  'compositeDeletePolicy',
  'resourceRef',
  'resourceRefs',
  'claimRef',
];

/**
 * The fields of `spec` that steer Crossplane itself, or that it fills in.
 * `writeConnectionSecretToRef` is the requester's to choose, so it is not one.
 */
export function crossplaneFields(kindSchema: Schema): string[] {
  const fields = kindSchema.properties?.spec?.properties ?? {};
  const names =
    fields.compositionRevisionRef && fields.compositionUpdatePolicy
      ? LEGACY
      : ['crossplane'];
  return names.filter(name => name in fields);
}
