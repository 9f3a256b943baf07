import { alpha, makeStyles } from '@material-ui/core/styles';

const useStyles = makeStyles(theme => ({
  root: {
    background: theme.palette.grey[theme.palette.type === 'dark' ? 900 : 100],
    borderRadius: theme.shape.borderRadius,
    fontSize: '0.75rem',
    lineHeight: 1.55,
    margin: 0,
    overflowX: 'auto',
    padding: theme.spacing(1, 0),
  },
  lines: { minWidth: '100%', width: 'max-content' },
  line: {
    padding: theme.spacing(0, 1.5),
    '&[data-sign="+"]': { background: alpha(theme.palette.success.main, 0.2) },
    '&[data-sign="-"]': { background: alpha(theme.palette.error.main, 0.2) },
    '&[data-sign="@"]': { fontStyle: 'italic' },
  },
}));

/** One file's unified diff, without the two lines that name the file. */
export function Diff({
  diff,
  path,
}: {
  diff: string;
  path: string;
}): JSX.Element {
  const classes = useStyles();
  return (
    <pre
      className={classes.root}
      role="figure"
      aria-label={`the diff of ${path}`}
      // eslint-disable-next-line jsx-a11y/no-noninteractive-tabindex -- it scrolls
      tabIndex={0}
    >
      <div className={classes.lines}>
        {diff
          .split('\n')
          .slice(2)
          .map((line, index) => (
            <div key={index} className={classes.line} data-sign={line[0]}>
              {line}
            </div>
          ))}
      </div>
    </pre>
  );
}
