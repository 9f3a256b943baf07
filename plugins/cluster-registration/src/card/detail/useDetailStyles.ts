import { makeStyles } from '@material-ui/core/styles';

export const useDetailStyles = makeStyles(theme => ({
  list: {
    display: 'grid',
    gap: theme.spacing(1),
    gridTemplateColumns: 'minmax(0, 1fr)',
    listStyle: 'none',
    margin: 0,
    padding: 0,
  },
  /** Its parts wrap, and a time goes to the right. */
  line: {
    alignItems: 'baseline',
    columnGap: theme.spacing(1),
    display: 'flex',
    flexWrap: 'wrap',
  },
  quiet: { color: theme.palette.text.secondary },
  aside: {
    ...theme.typography.caption,
    color: theme.palette.text.secondary,
    marginLeft: 'auto',
  },
}));
