import { InputError } from '@backstage/errors';
import {
  type ResourceRef,
  parseResourceRef,
} from '../../engine/fleet/ResourceRef';

/** Like {@link parseResourceRef}, for a request: another form is refused. */
export function parseRef(text: string): ResourceRef {
  const ref = parseResourceRef(text);
  if (!ref) {
    throw new InputError(
      `${JSON.stringify(text.slice(0, 200))} is not of the form <target>/<profile>/<namespace>/<name>.`,
    );
  }
  return ref;
}
