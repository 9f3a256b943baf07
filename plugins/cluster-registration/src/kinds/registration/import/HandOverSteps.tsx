import { Link } from '@backstage/core-components';
import type {
  HandOver,
  HandOverStep,
} from '@cluster-registration/backstage-plugin-cluster-registration-common';
import Step from '@material-ui/core/Step';
import StepLabel from '@material-ui/core/StepLabel';
import Stepper from '@material-ui/core/Stepper';
import Typography from '@material-ui/core/Typography';
import { Code } from '../../../components/Code';

const TITLES: [HandOverStep, string][] = [
  ['protect', 'Protect from pruning'],
  ['detach', 'Remove from its source'],
  ['adopt', 'Hand over'],
  ['release', 'End the old tool’s claim'],
];

export function HandOverSteps({
  step,
  turn,
  text,
  snippet,
  pullRequestUrl,
}: HandOver): JSX.Element {
  // Removing the resource from its source by hand also ends the old tool's ownership, so there is no release step.
  const byHand = turn === 'you' && step !== 'release';
  const steps = TITLES.filter(([id]) => id !== (byHand ? 'release' : 'detach'));
  const active =
    step === 'done' ? steps.length : steps.findIndex(([id]) => id === step);
  return (
    <>
      <Stepper activeStep={active} style={{ padding: 0, maxWidth: 720 }}>
        {steps.map(([id, title]) => (
          <Step key={id} aria-current={id === step ? 'step' : undefined}>
            <StepLabel>{title}</StepLabel>
          </Step>
        ))}
      </Stepper>
      <Typography variant="body2">
        {text}{' '}
        {pullRequestUrl && (
          <Link to={pullRequestUrl}>View the pull request</Link>
        )}
      </Typography>
      {snippet && (
        <Code
          text={snippet}
          label="the step"
          wrap={snippet.startsWith('kubectl')}
        />
      )}
    </>
  );
}
