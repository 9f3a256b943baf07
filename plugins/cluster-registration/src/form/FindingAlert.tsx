import Alert from '@material-ui/lab/Alert';
import type { ReactNode } from 'react';
import { Linked } from '../components/Linked';
import { findingText } from './findingText';
import {
  type ShownFinding,
  fieldToName,
  inFormWords,
} from './wording/inFormWords';

export function FindingAlert({
  finding,
  children,
}: {
  finding: ShownFinding;
  children?: ReactNode;
}): JSX.Element {
  const shown = inFormWords(finding);
  const field = fieldToName(shown);
  return (
    <Alert severity={finding.severity}>
      {field && <strong>{field}</strong>}
      <div>
        <Linked text={findingText(shown)} />
      </div>
      {children}
    </Alert>
  );
}
