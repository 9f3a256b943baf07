import type { Finding } from '@cluster-registration/backstage-plugin-cluster-registration-common';
import uniqBy from 'lodash/uniqBy';
import { FindingAlert } from '../../form/FindingAlert';

export function Findings({ findings }: { findings: Finding[] }): JSX.Element {
  const keyOf = ({ path, message }: Finding): string => path + message;
  return (
    <>
      {uniqBy(findings, keyOf).map(finding => (
        <FindingAlert key={keyOf(finding)} finding={finding} />
      ))}
    </>
  );
}
