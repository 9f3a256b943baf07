import { Progress } from '@backstage/core-components';
import {
  type PlannedMode,
  currentStep,
} from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';
import { makeStyles } from '@material-ui/core/styles';
import { Fragment } from 'react';
import { Linked } from '../../components/Linked';
import { Notice } from '../../components/Notice';
import { findingText } from '../../form/findingText';
import { Option, Options } from '../../form/Option';
import { Section } from '../../form/Section';
import type { FieldProps } from '../../form/types';
import { useClearedWith } from '../../form/useClearedWith';
import { useFieldValue } from '../../form/useFieldValue';
import { resourceIn } from './resourceIn';
import { Steps } from './Steps';
import { useDecommissionPlan } from './useDecommissionPlan';

const useStyles = makeStyles(theme => ({
  root: { display: 'grid', gap: theme.spacing(3), maxWidth: 880 },
  effects: {
    ...theme.typography.body2,
    display: 'grid',
    gap: theme.spacing(1, 3),
    gridTemplateColumns: 'max-content minmax(0, 1fr)',
    margin: 0,
    '& dt': { fontWeight: 600 },
    '& dd': { margin: 0, overflowWrap: 'anywhere' },
    [theme.breakpoints.down('xs')]: { gridTemplateColumns: 'minmax(0, 1fr)' },
  },
}));

function ModeDetails({ effects, findings, steps }: PlannedMode): JSX.Element {
  return (
    <>
      <Section
        title={currentStep(steps) ? 'What will happen' : 'How it stands'}
      >
        <dl className={useStyles().effects}>
          {effects.map(({ subject, text }) => (
            <Fragment key={text + subject}>
              <dt>{subject}</dt>
              <dd>{text}</dd>
            </Fragment>
          ))}
        </dl>
        {findings.map(finding => (
          <Notice
            key={finding.message}
            severity={finding.severity}
            title={<Linked text={findingText(finding)} />}
          />
        ))}
      </Section>
      <Section
        title="Steps"
        help="Anyone on the team can take the next one, at any time."
      >
        <Steps steps={steps} />
      </Section>
    </>
  );
}

function Modes({
  resource,
  formData,
  onChange,
  idSchema,
}: FieldProps<string> & { resource: string }): JSX.Element {
  const classes = useStyles();
  const { plan, error } = useDecommissionPlan(resource);
  const chosen = plan?.modes.find(({ id }) => id === formData);
  useFieldValue({ formData, onChange }, plan && !chosen ? plan.mode : formData);
  if (!plan) {
    return error ? (
      <Notice severity="error" title={error.message} />
    ) : (
      <Progress />
    );
  }
  // Without a file there is nothing to choose, and every mode has the same effects.
  const hasFile = plan.modes.some(({ steps }) =>
    steps.some(({ state }) => state !== 'done' && state !== 'syncing'),
  );
  const shown = chosen ?? (hasFile ? undefined : plan.modes[0]);
  return (
    <div className={classes.root}>
      {hasFile && plan.modes.length > 1 && (
        <Section title={`What should become of ${plan.ref.name}?`}>
          <Options>
            {plan.modes.map(({ id, title }) => (
              <Option
                key={id}
                group={idSchema.$id}
                title={title}
                checked={id === formData}
                onChange={() => onChange(id)}
              />
            ))}
          </Options>
        </Section>
      )}
      {shown && <ModeDetails {...shown} />}
    </div>
  );
}

export function DecommissionModeField(
  props: FieldProps<string>,
): JSX.Element | null {
  const resource = resourceIn(props.formContext?.formData);
  const isStale = useClearedWith(resource, {
    isBlank: props.formData === undefined,
    clear: () => props.onChange(undefined),
  });
  return resource && !isStale ? (
    <Modes key={resource} resource={resource} {...props} />
  ) : null;
}
