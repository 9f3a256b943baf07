import { Link } from '@backstage/core-components';
import {
  type DecommissionStep,
  currentStep,
} from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';
import Step from '@material-ui/core/Step';
import StepLabel from '@material-ui/core/StepLabel';
import Stepper from '@material-ui/core/Stepper';
import { makeStyles } from '@material-ui/core/styles';
import Typography from '@material-ui/core/Typography';
import type { ReactNode } from 'react';

const useStyles = makeStyles({ root: { background: 'none', padding: 0 } });

function stateOf({ state, pullRequest, note }: DecommissionStep): ReactNode {
  if (pullRequest && note) {
    return (
      <>
        {note} <Link to={pullRequest.url}>View the pull request</Link>
      </>
    );
  }
  if (pullRequest) {
    return (
      <>
        Waits for{' '}
        <Link to={pullRequest.url}>pull request #{pullRequest.number}</Link> to
        be merged.
      </>
    );
  }
  const words: Partial<Record<DecommissionStep['state'], string>> = {
    done: 'Done.',
    due: 'This form opens its pull request.',
    later: 'Offered once the step before has taken effect.',
  };
  return note ?? words[state];
}

export function Steps({ steps }: { steps: DecommissionStep[] }): JSX.Element {
  const current = currentStep(steps);
  return (
    <Stepper
      className={useStyles().root}
      orientation="vertical"
      activeStep={current ? steps.indexOf(current) : steps.length}
      aria-live="polite"
    >
      {steps.map(step => (
        <Step
          key={step.id}
          completed={step.state === 'done'}
          data-step={step.id}
          data-state={step.state}
        >
          <StepLabel
            optional={
              <Typography variant="caption" color="textSecondary">
                {stateOf(step)}
              </Typography>
            }
          >
            {step.title}
          </StepLabel>
        </Step>
      ))}
    </Stepper>
  );
}
