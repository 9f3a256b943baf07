import type { JsonObject, JsonValue } from '@backstage/types';
import omit from 'lodash/omit';
import type { ComponentType } from 'react';
import { withoutReview } from '../flows/change/ChangeValue';
import { KeptField } from '../form/session/KeptField';
import type { FieldProps } from '../form/types';

// What is worked out, what must be confirmed anew, and what comes from a Secret.
const NEVER_KEPT = [
  'Profile',
  'Summary',
  'DecommissionEffects',
  'DecommissionConfirm',
  'ImportSecrets',
  'ImportShown',
  'ImportPreview',
];

type Value = JsonValue | undefined;

const changeIn = (value: Value): Value =>
  omit(withoutReview(value as JsonObject), 'confirm', 'previewDigest');

/** The field, with its answer kept for as long as the tab lives. */
export function kept(
  name: string,
  component: unknown,
): ComponentType<FieldProps<unknown>> {
  const answerIn = name === 'Change' ? changeIn : (value: Value) => value;
  return props => (
    <KeptField
      Field={component as ComponentType<FieldProps<JsonValue>>}
      field={props as FieldProps<JsonValue>}
      answerIn={NEVER_KEPT.includes(name) ? undefined : answerIn}
    />
  );
}
