import { makeStyles } from '@material-ui/core/styles';
import Typography from '@material-ui/core/Typography';
import type { ReactNode } from 'react';
import { stack } from '../components/stack';

const useStyles = makeStyles(theme => ({
  root: { border: 0, margin: 0, minWidth: 0, padding: 0 },
  title: { marginBottom: 0, padding: 0 },
  content: { ...stack(theme.spacing(1.5)), marginTop: theme.spacing(1.5) },
}));

type SectionProps = {
  title: string;
  help?: string;
  minor?: boolean;
  children: ReactNode;
};

export function Section({
  title,
  help,
  minor,
  children,
}: SectionProps): JSX.Element {
  const classes = useStyles();
  return (
    <fieldset className={classes.root}>
      <Typography
        component="legend"
        variant={minor ? 'subtitle2' : 'h6'}
        className={classes.title}
      >
        {title}
      </Typography>
      {help && (
        <Typography variant="body2" color="textSecondary">
          {help}
        </Typography>
      )}
      <div className={classes.content}>{children}</div>
    </fieldset>
  );
}
