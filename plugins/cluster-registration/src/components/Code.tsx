import { makeStyles } from '@material-ui/core/styles';
import { CopyButton } from './CopyButton';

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
    fontSize: '0.75rem',
    lineHeight: 1.55,
    margin: 0,
    minWidth: 0,
    overflowX: 'auto',
    padding: theme.spacing(1.5, 0, 1.5, 1.5),
  },
}));

type CodeProps = {
  text: string;
  label: string;
  /** Otherwise long lines scroll, as wrapped YAML misleads. */
  wrap?: boolean;
};

/** Text that is meant to be copied as it is. */
export function Code({ text, label, wrap }: CodeProps): JSX.Element {
  const classes = useStyles();
  return (
    <div className={classes.root}>
      <pre
        className={classes.text}
        style={wrap ? { whiteSpace: 'pre-wrap' } : undefined}
        role="figure"
        aria-label={label}
        // eslint-disable-next-line jsx-a11y/no-noninteractive-tabindex -- the keyboard must be able to scroll it
        tabIndex={wrap ? undefined : 0}
      >
        {text}
      </pre>
      <CopyButton text={text} label={label} />
    </div>
  );
}
