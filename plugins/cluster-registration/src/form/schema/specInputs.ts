import type { SpecEditorProps, SpecInputs } from '../types';
import { setAt } from './setAt';

export function specInputs({
  spec,
  onChange,
  draft,
}: SpecEditorProps): SpecInputs {
  return {
    spec,
    findings: draft.findings,
    set: (path, value) => onChange(setAt(spec, path, value)),
  };
}
