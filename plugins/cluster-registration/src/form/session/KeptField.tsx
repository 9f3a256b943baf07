import { stringifyEntityRef } from '@backstage/catalog-model';
import { useApiHolder } from '@backstage/core-plugin-api';
import { useTemplateSecrets } from '@backstage/plugin-scaffolder-react';
import type { JsonValue } from '@backstage/types';
import Box from '@material-ui/core/Box';
import Button from '@material-ui/core/Button';
import Alert from '@material-ui/lab/Alert';
import { type ComponentType, useLayoutEffect, useRef, useState } from 'react';
import { useParams } from 'react-router-dom';
import { createGlobalState } from 'react-use/esm/factory/createGlobalState';
import type { FieldProps } from '../types';
import { isFormWrite, useFormWrite } from '../useFormWrite';
import { FormSession } from './FormSession';
import { hideErrorList } from './hideErrorList';
import { useStepStyles } from './useStepStyles';

/** Counts restored answers, so that a step's fields learn when all have theirs. */
const useRestorations = createGlobalState(0);

type KeptFieldProps = {
  Field: ComponentType<FieldProps<JsonValue>>;
  field: FieldProps<JsonValue>;
  /** What of its value is a person's answer. Without it, nothing is kept. */
  answerIn?(value: JsonValue | undefined): JsonValue | undefined;
};

function RestoredNotice({ session }: { session: FormSession }): JSX.Element {
  return (
    <Box mb={3}>
      <Alert
        severity="info"
        role="status"
        action={
          <Button color="inherit" onClick={() => session.startOver()}>
            Start over
          </Button>
        }
      >
        These are the answers that you gave earlier.{' '}
        {session.leftOut.length > 0 &&
          `What may be a secret is never kept: ${session.leftOut.join(', ')}.`}
      </Alert>
    </Box>
  );
}

/** Gives a field back its answer after a reload, or after a visit to another page. */
export function KeptField({
  Field,
  field,
  answerIn,
}: KeptFieldProps): JSX.Element {
  const id = field.idSchema.$id;
  useStepStyles();
  const apis = useApiHolder();
  const { secrets } = useTemplateSecrets();
  // An embedded form, or the template editor's, has no address of its own.
  const { namespace, templateName } = useParams();
  const marker = useRef<HTMLElement>(null);
  const [session, setSession] = useState<FormSession | 'none'>();
  const [, setRestorations] = useRestorations();

  useLayoutEffect(() => {
    const steps = marker.current?.closest('form')?.parentElement;
    if (!steps || !templateName) {
      setSession('none');
      return undefined;
    }
    const started = FormSession.of(steps, apis);
    started.then(
      its => {
        its.mounted.add(id);
        setSession(its);
      },
      () => setSession('none'),
    );
    return () => {
      started.then(its => its.mounted.delete(id)).catch(() => {});
    };
  }, [apis, id, templateName]);

  const own = session === 'none' ? undefined : session;
  useFormWrite(() => {
    if (!own || !templateName) {
      return;
    }
    own.submission = {
      templateRef: stringifyEntityRef({
        kind: 'Template',
        namespace,
        name: templateName,
      }),
      values: field.formContext?.formData,
      secrets,
    };
    if (own.pending.has(id)) {
      const answer = own.pending.get(id);
      own.pending.delete(id);
      field.onChange(answer);
      setRestorations(count => count + 1);
    }
  });

  // A field would drop an answer that does not fit those which are yet to come.
  const waits =
    !session ||
    Object.keys(field.registry.rootSchema.properties ?? {}).some(name =>
      own?.pending.has(`root_${name}`),
    );
  const isFirst = own?.isRestored && [...own.mounted][0] === id;
  const onChange: typeof field.onChange = (value, ...rest) => {
    if (!isFormWrite()) {
      hideErrorList(marker.current?.closest('form'));
    }
    if (answerIn) {
      own?.save(id, answerIn(value), !isFormWrite());
    }
    field.onChange(value, ...rest);
  };
  return (
    <>
      <span hidden data-cluster-field ref={marker} />
      {isFirst && <RestoredNotice session={own} />}
      {!waits && <Field {...field} onChange={onChange} />}
    </>
  );
}
