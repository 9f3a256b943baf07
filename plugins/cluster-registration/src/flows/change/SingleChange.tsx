import { Progress } from '@backstage/core-components';
import type { JsonObject, JsonValue } from '@backstage/types';
import {
  type Manifest,
  type PathSegments,
  applyChange,
  draftChange,
  formatResourceRef,
  objectOf,
  seenIn,
} from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';
import Typography from '@material-ui/core/Typography';
import Alert from '@material-ui/lab/Alert';
import { useMemo, useState } from 'react';
import { Linked } from '../../components/Linked';
import { Columns } from '../../form/Columns';
import { Questions } from '../../form/Questions';
import { setAt } from '../../form/schema/setAt';
import { Section } from '../../form/Section';
import { inFormWords } from '../../form/wording/inFormWords';
import { CatchUp, LoadLatest } from './CatchUp';
import type { ChangeFormProps } from './ChangeValue';
import { Consequences } from './Consequences';
import { Diff } from './Diff';
import { Findings } from './Findings';
import { isConflict } from './keepEdits';
import { OwnerAndDescription } from './OwnerAndDescription';
import { patchBetween } from './patchBetween';
import { type ShownChange, useOutcome } from './useOutcome';
import { usePlan } from './usePlan';
import { type LoadedSubject, useSubject } from './useSubject';

function Editing(
  props: ChangeFormProps & LoadedSubject & { reload(): void },
): JSX.Element {
  const { value, onChange, subject, file, context, Editor, locks, reload } =
    props;
  const { patch } = value;
  const draft = useMemo(
    () => draftChange(subject, patch ?? {}, context),
    [subject, patch, context],
  );
  const resource = formatResourceRef(subject.ref);
  const { plan, current, error } = usePlan(
    {
      resources: [resource],
      patch,
      seen: { [resource]: seenIn(draft.changes) },
    },
    props.stopped,
  );
  const planned = current ? plan?.items[0] : undefined;
  const findings = (planned ?? draft).findings.map(each =>
    inFormWords(each, context.profile),
  );
  const shown: ShownChange = {
    ...draft,
    outcome: draft.changes.length ? 'changed' : 'already-so',
    // The file may have gained something since it was opened, which this change deletes too.
    consequences: (planned ?? draft).consequences,
    impact: planned?.impact,
  };
  const confirmation = useOutcome(
    [shown],
    planned && plan?.previewDigest,
    props,
  );

  // Unlike the draft's, it keeps an answer that equals the default.
  const edited = applyChange(
    subject.manifest,
    // A link may switch components by id, which only the draft has turned into fields.
    patch?.components ? draft.patch : (patch ?? {}),
    context.profile.schema,
  ) as Manifest;
  // Removing its last field must not remove `spec` itself.
  const patchTo = (next: JsonObject): JsonObject =>
    patchBetween(
      subject.manifest,
      { ...(edited.spec && { spec: {} }), ...next },
      context.profile.schema,
    );
  const replace = (next: JsonObject): void =>
    onChange({ ...value, patch: patchTo(next) });
  const edit = (path: PathSegments, next: JsonValue | undefined): void =>
    replace(setAt(edited, path, next));
  const status = typeof subject.live === 'object' && subject.live.status;
  const diff = draft.changes.length ? plan?.diffs[0] : undefined;

  return (
    <Columns
      preview={
        <>
          <Section title="What will be committed" help={file.path}>
            {diff && <Diff {...diff} />}
            {draft.changes.length === 0 && (
              <Typography variant="body2">Nothing has changed yet.</Typography>
            )}
            {planned?.outcome === 'already-so' && draft.changes.length > 0 && (
              <Alert severity="info">
                Someone has made this change already.
              </Alert>
            )}
            {planned?.pullRequest && (
              <Alert severity="info">
                <Linked text={planned.pullRequest.url} /> proposes this already.
              </Alert>
            )}
            {error && (
              <Alert severity="error">
                The change cannot be checked. {error.message}
              </Alert>
            )}
            <Findings findings={findings} />
            {findings.some(isConflict) && <LoadLatest onClick={reload} />}
          </Section>
          <Consequences items={[shown]} confirmation={confirmation} />
        </>
      }
    >
      <Questions
        Editor={Editor}
        spec={objectOf(edited.spec)}
        previous={objectOf(subject.manifest.spec)}
        onChange={spec => edit(['spec'], spec)}
        draft={{
          ...draft,
          manifest: { ...draft.manifest, ...(status && { status }) },
          findings,
          file: { path: file.path, content: '' },
          suggestions: {},
        }}
        context={context}
        whole={{
          manifest: edited,
          previous: subject.manifest,
          onChange: replace,
          findingsFor: next =>
            draftChange(subject, patchTo(next), context).findings,
          hasMetadata: true,
        }}
        locked={locks.value}
        kept={locks.presence}
      />
      <OwnerAndDescription
        subject={subject}
        manifest={edited}
        onAnnotate={(key, text) => edit(['metadata', 'annotations', key], text)}
      />
    </Columns>
  );
}

/** The register form's editors on what is in Git. */
export function SingleChange({
  resource,
  ...form
}: ChangeFormProps & { resource: string }): JSX.Element {
  const [reloads, setReloads] = useState(0);
  const { current: opened, error, loading } = useSubject(resource, reloads);
  if (loading) {
    return <Progress />;
  }
  if (!opened) {
    return <Alert severity="error">{error?.message}</Alert>;
  }
  const reload = (): void => setReloads(reloads + 1);
  return (
    <CatchUp {...form} {...opened} asked={reloads > 0}>
      <Editing {...form} {...opened} reload={reload} />
    </CatchUp>
  );
}
