import { makeStyles } from '@material-ui/core/styles';

export const useFactStyles = makeStyles(theme => ({
  list: {
    ...theme.typography.body2,
    alignItems: 'center',
    columnGap: theme.spacing(3),
    display: 'grid',
    gridAutoRows: 'minmax(34px, auto)',
    gridTemplateColumns: 'fit-content(40%) minmax(0, 1fr)',
    margin: 0,
    '& dt': { color: theme.palette.text.secondary },
    '& dd': {
      alignItems: 'center',
      display: 'flex',
      flexWrap: 'wrap',
      gap: 4,
      margin: 0,
      overflowWrap: 'anywhere',
    },
    [theme.breakpoints.down('xs')]: {
      display: 'block',
      '& dd': { marginBottom: theme.spacing(1) },
    },
  },
  fact: { fontSize: '0.9375rem', fontWeight: 600 },
  command: { '& > *': { flex: 1, margin: '2px 0', minWidth: 0 } },
  quiet: { color: theme.palette.text.secondary },
}));
