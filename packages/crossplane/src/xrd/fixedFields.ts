import type { SchemaRule } from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';

/**
 * Builds root rules for fields that cannot change once `locked` holds. Root
 * rules run on status writes and finalizer removal too, so each of these lets
 * an unchanged value pass.
 */
export function fixedFields(locked: string) {
  const rule = (
    path: string,
    allowed: string,
    message: string,
  ): SchemaRule => ({
    rule: `${allowed} || !(${locked})`,
    message,
    fieldPath: `.${path}`,
    reason: 'FieldValueForbidden',
  });

  return {
    /** A field that always has a value, through a schema default. */
    value: (path: string, message: string): SchemaRule =>
      rule(path, `self.${path} == oldSelf.${path}`, message),

    /** A field that may change, but not come or go. */
    presence: (path: string, message: string): SchemaRule =>
      rule(path, `has(self.${path}) == has(oldSelf.${path})`, message),

    /** A field that may be left out or written down, as `status.pinned.<pin>` has it. */
    pinned: (path: string, pin: string, message: string): SchemaRule =>
      rule(
        path,
        [
          `!has(self.${path})`,
          `(has(oldSelf.${path}) && self.${path} == oldSelf.${path})`,
          `(has(oldSelf.status) && has(oldSelf.status.pinned) && has(oldSelf.status.pinned.${pin}) && self.${path} == oldSelf.status.pinned.${pin})`,
        ].join(' || '),
        message,
      ),
  };
}
