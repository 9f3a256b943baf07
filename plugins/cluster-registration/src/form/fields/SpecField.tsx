import { Progress } from '@backstage/core-components';
import type { JsonObject } from '@backstage/types';
import {
  applyMergePatch,
  clusterProfile,
  createMergePatch,
  rancherClusterProfile,
  registrationProfile,
} from '@cluster-registration/backstage-plugin-cluster-registration-common';
import { makeStyles } from '@material-ui/core/styles';
import Alert from '@material-ui/lab/Alert';
import omit from 'lodash/omit';
import { type ComponentType, useEffect, useRef } from 'react';
import { ClusterEditor } from '../cluster/ClusterEditor';
import { Preview } from '../Preview';
import { ProfileEditor } from '../profile/ProfileEditor';
import { RancherClusterEditor } from '../rancher/RancherClusterEditor';
import { RegistrationEditor } from '../registration/RegistrationEditor';
import { setAt } from '../schema/setAt';
import type { FieldProps, SpecEditorProps } from '../types';
import { useCheckedDraft } from '../useCheckedDraft';
import { useForm } from '../useForm';

const EDITORS: Record<string, ComponentType<SpecEditorProps> | undefined> = {
  [registrationProfile.id]: RegistrationEditor,
  [clusterProfile.id]: ClusterEditor,
  [rancherClusterProfile.id]: RancherClusterEditor,
};

const useStyles = makeStyles(theme => ({
  columns: {
    alignItems: 'start',
    display: 'grid',
    gap: theme.spacing(4),
    gridTemplateColumns: 'minmax(0, 1fr)',
    [theme.breakpoints.up('md')]: {
      gridTemplateColumns: 'minmax(0, 3fr) minmax(360px, 2fr)',
    },
  },
  editor: {
    display: 'grid',
    gap: theme.spacing(4),
    gridTemplateColumns: 'minmax(0, 1fr)',
  },
}));

/** Shows the spec merged over the preset, and keeps only how it differs from it. */
export function SpecField(props: FieldProps<JsonObject>): JSX.Element {
  const { formData: patch = {}, onChange } = props;
  const classes = useStyles();
  const form = useForm(props);
  const draft = useCheckedDraft(form);
  const { context, request, error } = form;
  const presetOf = (id?: string): JsonObject =>
    context?.profile.presets.find(each => each.id === id)?.spec ?? {};

  // A newly chosen preset wins wherever it or the last one has a say. Other answers stay.
  const lastPreset = useRef(request.preset);
  useEffect(() => {
    if (lastPreset.current === request.preset) {
      return;
    }
    const spokenFor = Object.keys({
      ...presetOf(lastPreset.current),
      ...presetOf(request.preset),
    });
    // Asks until it is done: of two fields that change at once, the form keeps only one.
    if (spokenFor.some(key => key in patch)) {
      onChange(omit(patch, spokenFor));
    } else {
      lastPreset.current = request.preset;
    }
  });

  // The scaffolder validates only the fields that have a value.
  useEffect(() => {
    if (!props.formData) {
      onChange({});
    }
  });

  // It lists what stops the step at the top, a long way from the button.
  const root = useRef<HTMLDivElement>(null);
  const stopped = props.rawErrors.length > 0;
  useEffect(() => {
    if (stopped) {
      root.current?.closest('form')?.scrollIntoView({ behavior: 'smooth' });
    }
  }, [stopped]);

  if (!context || !draft) {
    return error ? (
      <Alert severity="error">The form cannot be loaded. {error.message}</Alert>
    ) : (
      <Progress />
    );
  }
  const Editor = EDITORS[context.profile.id] ?? ProfileEditor;
  const preset = presetOf(request.preset);
  const spec = applyMergePatch(preset, patch);
  const setSpec = (next: JsonObject): void =>
    onChange(createMergePatch(preset, next));
  return (
    <div className={classes.columns} ref={root}>
      <div className={classes.editor}>
        <Editor
          spec={spec}
          onChange={setSpec}
          draft={draft}
          context={context}
        />
      </div>
      <Preview
        draft={draft}
        onRemove={path => setSpec(setAt(spec, path, undefined))}
      />
    </div>
  );
}
