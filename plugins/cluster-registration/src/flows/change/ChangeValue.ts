import type { JsonObject } from '@backstage/types';
import type { ChangeRequest } from '@cluster-registration/backstage-plugin-cluster-registration-common';
import omit from 'lodash/omit';

export type Selection = Pick<ChangeRequest, 'resources' | 'filter'>;

/** The change in words. The review step can only list the form's values. */
export type Review = {
  selected: string;
  fields: string[];
  effects: string[];
  next: string;
};

/** The template's value `change`. */
export type ChangeValue = Omit<ChangeRequest, keyof Selection> &
  Partial<Review>;

export type ChangeFormProps = {
  value: ChangeValue;
  onChange(value: ChangeValue): void;
  /** Whether the validator has just stopped the step. */
  stopped?: boolean;
};

/** Nothing while the form has none. */
export function selectionIn(values: JsonObject = {}): Selection | undefined {
  const { resources, filter } = values as Selection;
  if (resources?.length) {
    return { resources };
  }
  return filter && { filter };
}

export function withoutReview(value: ChangeValue): ChangeRequest {
  return omit(value, 'selected', 'fields', 'effects', 'next');
}
