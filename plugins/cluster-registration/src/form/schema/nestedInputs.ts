import type { JsonValue } from '@backstage/types';
import type { PathSegments } from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';
import type { Inputs } from './fieldOf';
import { setAt } from './setAt';

/** Inputs for the fields inside a list, map or union whose value is `shown`. Clearing the last field leaves `blank`. */
export function nestedInputs(
  inputs: Inputs,
  path: PathSegments,
  shown: JsonValue,
  blank: JsonValue,
): Inputs {
  return {
    ...inputs,
    // What is on show may be a default, which the spec does not hold yet.
    spec: setAt(inputs.spec, path, shown),
    set(field, next) {
      const inside = ['part', ...field.slice(path.length)];
      inputs.set(path, setAt({ part: shown }, inside, next).part ?? blank);
    },
  };
}
