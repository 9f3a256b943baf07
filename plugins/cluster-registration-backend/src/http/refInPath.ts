import {
  type ResourceRef,
  parseRef,
} from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';
import type { Request } from 'express';

/** The end of every route about one resource. */
export const RESOURCE_PATH = '/:target/:profile/:namespace/:name';

export function refInPath({
  params: { target, profile, namespace, name },
}: Request): ResourceRef {
  return parseRef([target, profile, namespace, name].join('/'));
}
