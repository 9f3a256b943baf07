import { makeStyles } from '@material-ui/core/styles';
import type { ReactNode } from 'react';
import { stack } from '../components/stack';

const useStyles = makeStyles(theme => ({
  root: {
    ...stack(theme.spacing(1)),
    borderTop: `1px solid ${theme.palette.divider}`,
    paddingTop: theme.spacing(2),
  },
  title: { fontSize: '1rem', margin: 0 },
}));

type CardSectionProps = { title: string; children: ReactNode };

/** A part of the card, under its own heading. */
export function CardSection({
  title,
  children,
}: CardSectionProps): JSX.Element {
  const classes = useStyles();
  return (
    <div role="group" aria-label={title} className={classes.root}>
      <h3 className={classes.title}>{title}</h3>
      {children}
    </div>
  );
}
