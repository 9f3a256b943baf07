import type { JsonObject } from '@backstage/types';
import {
  type ChangeRequest,
  MAX_WAVE_SIZE,
} from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';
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

export function waveProblem({ waveSize = 1 }: ChangeValue): string | undefined {
  return Number.isInteger(waveSize) &&
    waveSize >= 1 &&
    waveSize <= MAX_WAVE_SIZE
    ? undefined
    : `Give a whole number from 1 to ${MAX_WAVE_SIZE}.`;
}

export function withoutReview(value: ChangeValue): ChangeRequest {
  return omit(value, 'selected', 'fields', 'effects', 'next');
}
