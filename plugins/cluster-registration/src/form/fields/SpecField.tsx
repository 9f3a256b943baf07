import { Progress } from '@backstage/core-components';
import type { JsonObject } from '@backstage/types';
import {
  createMergePatch,
  mergeOverPreset,
} from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';
import Alert from '@material-ui/lab/Alert';
import isEqual from 'lodash/isEqual';
import { useRef } from 'react';
import { Columns } from '../Columns';
import { Preview } from '../Preview';
import { setAt } from '../schema/setAt';
import type { FieldProps } from '../types';
import { useCheckedDraft } from '../useCheckedDraft';
import { useForm } from '../useForm';
import { useFormWrite } from '../useFormWrite';
import { useStopsStep } from '../useStopsStep';
import { answersKept } from './answersKept';

/** Shows the spec merged over the preset, and keeps only how it differs from it. */
export function SpecField(props: FieldProps<JsonObject>): JSX.Element {
  const { formData: patch = {}, onChange } = props;
  const form = useForm(props);
  const draft = useCheckedDraft(form);
  const { context, Editor, request, error } = form;
  const presetOf = (id?: string): JsonObject =>
    context?.profile.presets.find(each => each.id === id)?.spec ?? {};

  const lastPreset = useRef(request.preset);
  useFormWrite(() => {
    if (!context || lastPreset.current === request.preset) {
      return;
    }
    const kept = answersKept(
      patch,
      { last: presetOf(lastPreset.current), next: presetOf(request.preset) },
      context.profile,
    );
    if (!isEqual(kept, patch)) {
      onChange(kept);
    } else {
      lastPreset.current = request.preset;
    }
  });

  const root = useStopsStep(props);

  if (!context || !Editor || !draft) {
    return error ? (
      <Alert severity="error">The form cannot be loaded. {error.message}</Alert>
    ) : (
      <Progress />
    );
  }
  const preset = presetOf(request.preset);
  const spec = mergeOverPreset(
    preset,
    patch,
    context.profile.schema.properties?.spec,
  );
  const setSpec = (next: JsonObject): void =>
    onChange(createMergePatch(preset, next));
  return (
    <div ref={root}>
      <Columns
        preview={
          <Preview
            draft={draft}
            submitted={props.rawErrors.length > 0}
            onRemove={path => setSpec(setAt(spec, path, undefined))}
          />
        }
      >
        <Editor
          spec={spec}
          onChange={setSpec}
          draft={draft}
          context={context}
        />
      </Columns>
    </div>
  );
}
