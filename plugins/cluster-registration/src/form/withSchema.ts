import type {
  DraftContext,
  Schema,
} from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';

/** The context for an inner editor, which is to ask for another schema than the profile's. */
export function withSchema(
  context: DraftContext,
  schema: Schema,
): DraftContext {
  return { ...context, profile: { ...context.profile, schema } };
}
