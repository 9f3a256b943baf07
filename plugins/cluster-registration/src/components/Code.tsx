import { CopyTextButton } from '@backstage/core-components';
import { makeStyles } from '@material-ui/core/styles';

const useStyles = makeStyles(theme => ({
  root: {
    alignItems: 'flex-start',
    background:
      theme.palette.type === 'dark'
        ? theme.palette.grey[900]
        : theme.palette.grey[100],
    borderRadius: theme.shape.borderRadius,
    color: theme.palette.text.primary,
    display: 'flex',
  },
  text: {
    flex: 1,
    fontSize: '0.8125rem',
    lineHeight: 1.55,
    margin: 0,
    minWidth: 0,
    overflowWrap: 'anywhere',
    padding: theme.spacing(1.5, 0, 1.5, 1.5),
    whiteSpace: 'pre-wrap',
  },
}));

/** Text that is meant to be copied as it is. */
export function Code({
  text,
  label,
}: {
  text: string;
  label: string;
}): JSX.Element {
  const classes = useStyles();
  return (
    <div className={classes.root}>
      <pre className={classes.text} role="figure" aria-label={label}>
        {text}
      </pre>
      <CopyTextButton
        text={text}
        aria-label={`Copy ${label}`}
        tooltipText="Copied"
      />
    </div>
  );
}
