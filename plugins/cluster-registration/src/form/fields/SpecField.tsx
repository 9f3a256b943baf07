import { Progress } from '@backstage/core-components';
import type { JsonObject } from '@backstage/types';
import {
  applyMergePatch,
  createMergePatch,
  draftRequest,
  mergeOverPreset,
  objectOf,
} from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';
import Alert from '@material-ui/lab/Alert';
import isEmpty from 'lodash/isEmpty';
import isEqual from 'lodash/isEqual';
import { useRef } from 'react';
import { flushSync } from 'react-dom';
import { NotOffered } from '../catalogue/NotOffered';
import { Columns } from '../Columns';
import { Preview } from '../Preview';
import { Questions } from '../Questions';
import { setAt } from '../schema/setAt';
import type { FieldProps, SpecEditorProps } from '../types';
import { useCheckedDraft } from '../useCheckedDraft';
import { useForm } from '../useForm';
import { useFormWrite } from '../useFormWrite';
import { useStopsStep } from '../useStopsStep';
import { type Answers, answersUnder } from './answersKept';
import { metadataWriters } from './metadataFields';

/** So that a new catalogue shows in a form that is open. */
const FORM_POLL_MS = 15_000;

/** Shows the request merged over the preset, and keeps only how it differs from it. */
export function SpecField(props: FieldProps<JsonObject>): JSX.Element {
  const form = useForm(props, FORM_POLL_MS);
  const draft = useCheckedDraft(form);
  const { context, Editor, request, targets, error } = form;
  const answers: Answers = {
    spec: props.formData ?? {},
    labels: objectOf(request.labels),
    annotations: objectOf(request.annotations),
  };
  const presetOf = (id?: string): Answers => {
    const preset = context?.profile.presets.find(each => each.id === id);
    const { spec = {}, labels = {}, annotations = {} } = preset ?? {};
    return { spec, labels, annotations };
  };

  /** @returns whether there was anything to write */
  function write(next: Answers): boolean {
    const changed = (['labels', 'annotations', 'spec'] as const).filter(
      key =>
        !isEqual(next[key], answers[key]) &&
        (key === 'spec' || metadataWriters.has(key)),
    );
    for (const key of changed) {
      const send = (): void =>
        key === 'spec'
          ? props.onChange(next.spec)
          : metadataWriters.get(key)?.(
              isEmpty(next[key]) ? undefined : next[key],
            );
      // Each write sends all of the form's values as they were last rendered.
      if (key === changed.at(-1)) {
        send();
      } else {
        flushSync(send);
      }
    }
    return changed.length > 0;
  }

  const lastPreset = useRef(request.preset);
  useFormWrite(() => {
    if (!context || lastPreset.current === request.preset) {
      return;
    }
    const kept = answersUnder(
      answers,
      { last: presetOf(lastPreset.current), next: presetOf(request.preset) },
      context.profile,
    );
    if (!write(kept)) {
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
    preset.spec,
    answers.spec,
    context.profile.schema.properties?.spec,
  );
  const metadata = {
    name: request.name,
    labels: applyMergePatch(preset.labels, answers.labels),
    annotations: applyMergePatch(preset.annotations, answers.annotations),
  };
  const answersIn = (manifest: JsonObject): Answers => {
    const { labels, annotations } = objectOf(manifest.metadata);
    return {
      spec: createMergePatch(preset.spec, objectOf(manifest.spec)),
      labels: createMergePatch(preset.labels, objectOf(labels)),
      annotations: createMergePatch(preset.annotations, objectOf(annotations)),
    };
  };
  const setSpec = (next: JsonObject): void =>
    props.onChange(createMergePatch(preset.spec, next));
  const editor: SpecEditorProps = {
    spec,
    onChange: setSpec,
    draft,
    context,
    whole: {
      manifest: { metadata, spec },
      onChange: next => void write(answersIn(next)),
      findingsFor: next =>
        draftRequest({ ...request, ...answersIn(next) }, context).findings,
      // A template that was copied from an earlier release lacks their fields.
      hasMetadata: 'labels' in (props.registry.rootSchema.properties ?? {}),
    },
  };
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
        <NotOffered
          {...editor}
          others={[form.profile, ...targets.map(each => each.profile)].flatMap(
            each => each?.components ?? [],
          )}
        />
        <Questions Editor={Editor} {...editor} />
      </Columns>
    </div>
  );
}
