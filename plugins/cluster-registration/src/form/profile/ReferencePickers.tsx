import {
  type MadeReference,
  type ReferencesResponse,
  namesSame,
} from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';
import mapValues from 'lodash/mapValues';
import {
  type BackendQuery,
  untilAnswered,
  useBackendQuery,
} from '../../api/useBackendQuery';
import { TextInput } from '../../components/TextInput';
import { findingText } from '../findingText';
import type { SpecEditorProps } from '../types';
import { belowSpec, withValues } from './specFields';

type PickerProps = SpecEditorProps & {
  made: MadeReference;
  all: BackendQuery<ReferencesResponse>;
};

function ReferencePicker(props: PickerProps): JSX.Element {
  const { made, all, spec, onChange, draft, context, locked } = props;
  const { reference, values } = made;
  const paths = Object.keys(values);
  const answer =
    all.data?.items[context.profile.references?.indexOf(reference) ?? 0];
  const candidates = answer?.candidates ?? [];
  const chosen = candidates.find(each => namesSame(values, each.values));
  const lock = paths.map(path => locked?.[belowSpec(path)]).find(Boolean);
  const errors = draft.findings.filter(
    ({ severity, path }) => severity === 'error' && paths.includes(path),
  );
  const problem =
    errors.find(({ code }) => code === 'missing-reference') ?? errors[0];

  let help = lock ?? reference.description;
  if (all.error || answer?.complete === false) {
    help = `The list may be incomplete. ${all.error?.message ?? 'The cluster cannot be read.'}`;
  } else if (answer && candidates.length === 0) {
    help = `There is no ${reference.title} to choose from. Create one first.`;
  } else if (chosen && problem) {
    help = findingText(problem);
  }
  const options = candidates.map(({ name, ready, values: its }) => {
    const lacking = paths.filter(path => its[path] === undefined);
    const sources = lacking.map(path => reference.fill[path]).join(', ');
    const readiness = ready === false ? ' (not ready yet)' : '';
    const note = sources ? ` (has no ${sources} yet)` : readiness;
    return { value: name, label: name + note, disabled: lacking.length > 0 };
  });
  const pick = (name: string): void => {
    const picked = candidates.find(each => each.name === name);
    onChange(
      withValues(
        spec,
        mapValues(values, (_, path) => picked?.values[path]),
      ),
    );
  };
  return (
    <TextInput
      label={reference.title}
      fullWidth
      options={[
        { value: '', label: reference.optional ? 'None' : 'Choose one' },
        ...options,
      ]}
      required={!reference.optional}
      disabled={Boolean(lock)}
      SelectProps={{ displayEmpty: true, onOpen: all.refresh }}
      InputLabelProps={{ shrink: true }}
      value={chosen?.name ?? ''}
      onChange={pick}
      error={Boolean(chosen && problem)}
      helperText={help}
    />
  );
}

/** Each picks an existing resource, and fills in the fields that refer to it. */
export function ReferencePickers({
  references,
  ...editor
}: SpecEditorProps & { references: MadeReference[] }): JSX.Element {
  const { profile, target, namespace = '' } = editor.draft.ref;
  const place = { profile, target, namespace };
  const all = useBackendQuery(
    ['references', place],
    (api, signal) => api.listReferences(place, signal),
    { pollMs: untilAnswered },
  );
  return (
    <>
      {references.map(made => (
        <ReferencePicker
          key={made.reference.title}
          {...editor}
          made={made}
          all={all}
        />
      ))}
    </>
  );
}
