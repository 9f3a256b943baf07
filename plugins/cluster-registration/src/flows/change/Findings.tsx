import type { Finding } from '@cluster-registration/backstage-plugin-cluster-registration-common';
import Alert from '@material-ui/lab/Alert';
import uniqBy from 'lodash/uniqBy';
import { findingText } from '../../form/findingText';

export function Findings({ findings }: { findings: Finding[] }): JSX.Element {
  const keyOf = ({ path, message }: Finding): string => path + message;
  return (
    <>
      {uniqBy(findings, keyOf).map(finding => (
        <Alert key={keyOf(finding)} severity={finding.severity}>
          {finding.path && <code>{finding.path}</code>}
          <div>{findingText(finding)}</div>
        </Alert>
      ))}
    </>
  );
}
