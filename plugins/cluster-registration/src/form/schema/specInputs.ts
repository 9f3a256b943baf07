import type { SpecEditorProps, SpecInputs } from '../types';
import { setAt } from './setAt';

export function specInputs({
  spec,
  onChange,
  draft,
  locked,
  kept,
  previous,
}: SpecEditorProps): SpecInputs {
  return {
    spec,
    locked,
    kept,
    previous,
    findings: draft.findings,
    suggestions: draft.suggestions,
    set: (path, value) => onChange(setAt(spec, path, value)),
  };
}
