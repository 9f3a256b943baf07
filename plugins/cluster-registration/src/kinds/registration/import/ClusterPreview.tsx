import {
  type Finding,
  type ImportItem,
  acceptanceOf,
  formatFinding,
} from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';
import Checkbox from '@material-ui/core/Checkbox';
import FormControlLabel from '@material-ui/core/FormControlLabel';
import Typography from '@material-ui/core/Typography';
import difference from 'lodash/difference';
import union from 'lodash/union';
import { Code } from '../../../components/Code';
import { Notice } from '../../../components/Notice';
import { Fold } from '../../../form/Fold';
import { HandOverSteps } from './HandOverSteps';

type ClusterPreviewProps = {
  item: ImportItem;
  startsOpen: boolean;
  accept: string[];
  onAccept(accept: string[]): void;
};

const NOTICES: [Finding['severity'], string][] = [
  ['error', 'It cannot be imported'],
  ['warning', 'Worth a look'],
  ['info', 'Good to know'],
];

function List({ findings }: { findings: Finding[] }): JSX.Element {
  return (
    <ul style={{ margin: 0, paddingLeft: 18, overflowWrap: 'anywhere' }}>
      {findings.map(formatFinding).map(line => (
        <li key={line}>{line}</li>
      ))}
    </ul>
  );
}

function summaryOf(
  { file, handOver }: ImportItem,
  refused: boolean,
  differences: number,
): string {
  if (refused) {
    return 'Refused';
  }
  if (!file) {
    return handOver?.step === 'done' ? 'Imported' : 'Its import is under way';
  }
  return differences
    ? `Rendered back, it differs in ${differences} ${differences === 1 ? 'place' : 'places'}`
    : 'Rendered back, it has the same effect on the platform’s components';
}

export function ClusterPreview({
  item,
  startsOpen,
  accept,
  onAccept,
}: ClusterPreviewProps): JSX.Element {
  const { name, handOver, file, findings } = item;
  const differences = findings.filter(each => acceptanceOf(name, each));
  const grants = findings.filter(({ code }) => code === 'admission-grant');
  const others = difference(findings, differences, grants);
  const acceptances = differences.flatMap(
    each => acceptanceOf(name, each) ?? [],
  );
  const accepted = difference(acceptances, accept).length === 0;
  const refused = others.some(({ severity }) => severity === 'error');
  return (
    <Fold
      title={name}
      summary={summaryOf(item, refused, differences.length)}
      startsOpen={startsOpen}
      hasProblem={refused || !accepted}
    >
      {handOver && <HandOverSteps {...handOver} />}
      {differences.length > 0 && (
        <Notice severity="warning" title="It differs from the raw resource">
          <List findings={differences} />
          <FormControlLabel
            label={
              <Typography variant="body2">
                Import {name} with these differences
              </Typography>
            }
            control={
              <Checkbox
                color="primary"
                checked={accepted}
                onChange={() =>
                  onAccept((accepted ? difference : union)(accept, acceptances))
                }
              />
            }
          />
        </Notice>
      )}
      {grants.map(({ message, hint = '' }) => (
        <Notice key={hint} severity="info" title={message}>
          <Code text={hint} label="the grant" wrap />
        </Notice>
      ))}
      {NOTICES.map(([severity, title]) => {
        const matching = others.filter(each => each.severity === severity);
        return (
          matching.length > 0 && (
            <Notice key={severity} severity={severity} title={title}>
              <List findings={matching} />
            </Notice>
          )
        );
      })}
      {file && <Code text={file.content} label={file.path} />}
    </Fold>
  );
}
