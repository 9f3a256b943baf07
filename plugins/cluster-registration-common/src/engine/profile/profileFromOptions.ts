import { withObjectFields } from '../schema/definition/servedSchema';
import { withCode } from './declared/withCode';
import { plainProfile } from './plainProfile';
import type { Profile, ProfileOptions } from './Profile';

/** Fills in what the options leave out. Its code goes by its id, so that a browser can tell when it lacks it. */
export function profileFromOptions({
  diagnoses,
  ...options
}: ProfileOptions): Profile {
  const { id, type } = options;
  const schema = withObjectFields(options.schema);
  const plain = plainProfile({ type, schema });
  const status = { ...plain.status, ...options.status };
  return withCode(
    { ...plain, entity: { type: id }, ...options, schema, status, code: id },
    { ...options, diagnoses },
  );
}
