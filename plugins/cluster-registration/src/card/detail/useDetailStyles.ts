import { makeStyles } from '@material-ui/core/styles';
import { stack } from '../../components/stack';

export const useDetailStyles = makeStyles(theme => ({
  list: {
    ...stack(theme.spacing(1)),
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
