import pick from 'lodash/pick';
import type { SpecEditorProps, SpecInputs } from '../types';
import { setAt } from './setAt';

export function specInputs(props: SpecEditorProps): SpecInputs {
  return {
    ...pick(props, 'spec', 'locked', 'kept', 'previous'),
    ...pick(props.draft, 'findings', 'suggestions'),
    specSchema: props.context.profile.schema.properties?.spec ?? {},
    set: (path, value) => props.onChange(setAt(props.spec, path, value)),
  };
}
