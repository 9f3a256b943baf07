import { InputError } from '@backstage/errors';
import {
  type ResourceRef,
  parseResourceRef,
} from '@cluster-registration/backstage-plugin-cluster-registration-common';
import type { Request } from 'express';

/** The end of every route about one resource. */
export const RESOURCE_PATH = '/:target/:profile/:namespace/:name';

export function parseRef(text: string): ResourceRef {
  const ref = parseResourceRef(text);
  if (!ref) {
    throw new InputError(
      `${JSON.stringify(text.slice(0, 200))} is not of the form <target>/<profile>/<namespace>/<name>.`,
    );
  }
  return ref;
}

export function refInPath({
  params: { target, profile, namespace, name },
}: Request): ResourceRef {
  return parseRef([target, profile, namespace, name].join('/'));
}
