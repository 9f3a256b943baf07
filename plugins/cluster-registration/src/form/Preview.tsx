import type { Draft } from '@cluster-registration/backstage-plugin-cluster-registration-common';
import { makeStyles } from '@material-ui/core/styles';
import Alert from '@material-ui/lab/Alert';
import { Code } from '../components/Code';
import { findingText } from './findingText';
import { Section } from './Section';

const useStyles = makeStyles(theme => ({
  // The scaffolder's card hides its overflow in a way that stops anything inside from sticking.
  '@global': {
    '[class*="MuiCard-root"]:has([data-sticky-preview])': { overflow: 'clip' },
  },
  root: {
    maxHeight: `calc(100vh - ${theme.spacing(4)}px)`,
    overflowY: 'auto',
    overflowWrap: 'anywhere',
    position: 'sticky',
    top: theme.spacing(2),
  },
}));

export function Preview({
  draft: { file, findings },
}: {
  draft: Draft;
}): JSX.Element {
  return (
    <div className={useStyles().root} data-sticky-preview>
      <Section title="What will be committed" help={file.path}>
        <Code text={file.content} label="the YAML" />
        {findings.map(finding => (
          <Alert
            key={finding.path + finding.message}
            severity={finding.severity}
          >
            <code>{finding.path}</code>
            <div>{findingText(finding)}</div>
          </Alert>
        ))}
      </Section>
    </div>
  );
}
