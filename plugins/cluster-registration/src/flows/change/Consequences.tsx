import {
  gather,
  someNames,
} from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';
import { makeStyles } from '@material-ui/core/styles';
import Typography from '@material-ui/core/Typography';
import Alert from '@material-ui/lab/Alert';
import { Code } from '../../components/Code';
import { Applications } from '../../form/Applications';
import { Option } from '../../form/Option';
import { Section } from '../../form/Section';
import type { Confirmation, ShownChange } from './useOutcome';

const LOOKS = {
  destructive: 'error',
  warning: 'warning',
  info: 'info',
} as const;

const DELETIONS = ['workloads-deleted', 'machines-destroyed'];

// A command is made for each cluster, and the pull request lists them too.
const MAX_COMMANDS = 50;

const useStyles = makeStyles(theme => ({
  message: { display: 'grid', flex: 1, gap: theme.spacing(1), minWidth: 0 },
}));

type ConsequencesProps = { items: ShownChange[]; confirmation: Confirmation };

function Effects({
  items,
  confirmation,
}: ConsequencesProps): JSX.Element | null {
  const classes = useStyles();
  const changed = items.filter(({ outcome }) => outcome === 'changed');
  const groups = Object.entries(LOOKS).flatMap(([severity, look]) =>
    gather(changed, ({ consequences }) =>
      consequences
        .filter(each => each.severity === severity)
        .map(({ message }) => message),
    ).map(group => ({ ...group, look })),
  );
  const all = changed.flatMap(({ consequences }) => consequences);
  const commandsFor = (message: string): string =>
    all
      .flatMap(each => (each.message === message && each.command) || [])
      .slice(0, MAX_COMMANDS)
      .join('\n');
  const onlyDeletions = all.every(
    ({ severity, code }) =>
      severity !== 'destructive' || DELETIONS.includes(code),
  );

  return groups.length === 0 ? null : (
    <Section title="What it does">
      {groups.map(({ value: message, names, look }) => (
        <Alert key={message} severity={look} classes={classes}>
          {message}
          {items.length > 1 && (
            <Typography variant="caption">{someNames(names)}</Typography>
          )}
          {commandsFor(message) && (
            <Code text={commandsFor(message)} label="the command" wrap />
          )}
        </Alert>
      ))}
      {confirmation.needed && (
        <Option
          title={onlyDeletions ? 'Yes, delete them' : 'Yes, go ahead'}
          description="None of this happens unless the pull request is merged."
          checked={confirmation.given}
          onChange={confirmation.give}
        />
      )}
    </Section>
  );
}

export function Consequences(props: ConsequencesProps): JSX.Element {
  return (
    <>
      <Effects {...props} />
      <Applications
        items={props.items.filter(({ outcome }) => outcome === 'changed')}
      />
    </>
  );
}
