import { makeStyles } from '@material-ui/core/styles';

const useStyles = makeStyles(theme => ({
  quote: {
    fontFamily: 'monospace',
    fontSize: '0.75rem',
    marginTop: theme.spacing(1),
    maxHeight: '8em',
    overflowY: 'auto',
  },
}));

/** A server's own words, which may be of any length. */
export function Quote({ text }: { text: string }): JSX.Element {
  return (
    // eslint-disable-next-line jsx-a11y/no-noninteractive-tabindex -- the keyboard must be able to scroll it
    <div className={useStyles().quote} tabIndex={0}>
      {text}
    </div>
  );
}
