import {
  type Draft,
  type PathSegments,
  parsePath,
} from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';
import Button from '@material-ui/core/Button';
import Alert from '@material-ui/lab/Alert';
import partition from 'lodash/partition';
import uniqBy from 'lodash/uniqBy';
import { Code } from '../components/Code';
import { Applications } from './Applications';
import { FindingAlert } from './FindingAlert';
import { Section } from './Section';
import { inFormWords } from './wording/inFormWords';

type PreviewProps = {
  draft: Draft;
  /** Whether the person has tried to go on. Until then, an unanswered field is no mistake. */
  submitted: boolean;
  /** Removes a field below `spec`. A link can fill in fields for which the form has no input. */
  onRemove(path: PathSegments): void;
};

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
          {unanswered.map(each => inFormWords(each).field).join(', ')}
        </Alert>
      )}
      {uniqBy(problems, 'message').map(finding => (
        <FindingAlert key={finding.path + finding.message} finding={finding}>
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
        </FindingAlert>
      ))}
      <Applications items={[{ ref, impact }]} />
    </Section>
  );
}
