import {
  type Draft,
  type Finding,
  type PathSegments,
  parsePath,
} from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';
import Button from '@material-ui/core/Button';
import Alert from '@material-ui/lab/Alert';
import partition from 'lodash/partition';
import uniqBy from 'lodash/uniqBy';
import { Code } from '../components/Code';
import { Applications } from './Applications';
import { findingText } from './findingText';
import { Section } from './Section';

type PreviewProps = {
  draft: Draft;
  /** Whether the person has tried to go on. Until then, an unanswered field is no mistake. */
  submitted: boolean;
  /** Removes a field below `spec`. A link can fill in fields for which the form has no input. */
  onRemove(path: PathSegments): void;
};

/** Its hint speaks of YAML, and the toggle offers the fix. */
const isAtToggle = ({ code, path }: Finding): boolean =>
  code.startsWith('component-') && path.startsWith('spec.platform.');

const HAS_NO_INPUT = ['unknown-field', 'wrong-type'];

export function Preview({
  draft: { ref, file, findings, impact },
  submitted,
  onRemove,
}: PreviewProps): JSX.Element {
  const [unanswered, problems] = partition(
    findings,
    ({ code }) => !submitted && code === 'missing-field',
  );
  return (
    <Section title="What will be committed" help={file.path}>
      <Code text={file.content} label="the YAML" />
      {unanswered.length > 0 && (
        <Alert severity="info">
          Still to fill in:{' '}
          <code>{unanswered.map(({ path }) => path).join(', ')}</code>
        </Alert>
      )}
      {uniqBy(problems, 'message').map(finding => (
        <Alert key={finding.path + finding.message} severity={finding.severity}>
          {isAtToggle(finding) ? (
            <div>{finding.message}</div>
          ) : (
            <>
              <code>{finding.path}</code>
              <div>{findingText(finding)}</div>
            </>
          )}
          {HAS_NO_INPUT.includes(finding.code) &&
            finding.path.startsWith('spec.') && (
              <Button
                size="small"
                color="inherit"
                variant="outlined"
                onClick={() => onRemove(parsePath(finding.path).slice(1))}
              >
                Remove it
              </Button>
            )}
        </Alert>
      ))}
      <Applications items={[{ ref, impact }]} />
    </Section>
  );
}
