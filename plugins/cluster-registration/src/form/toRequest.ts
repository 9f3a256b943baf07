import type { JsonObject } from '@backstage/types';
import type { CreateRequest } from '@cluster-registration/backstage-plugin-cluster-registration-common';
import pick from 'lodash/pick';

const OPTIONAL = [
  'namespace',
  'spec',
  'preset',
  'profile',
  'target',
  'description',
  'labels',
  'annotations',
];

/** The request that the template would make of the form's values as they are now. */
export function toRequest(values: JsonObject = {}): CreateRequest {
  return {
    ...pick(values, OPTIONAL),
    name: String(values.name ?? ''),
    owner: String(values.owner ?? ''),
  };
}
