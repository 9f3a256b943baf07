import { makeStyles } from '@material-ui/core/styles';

/** Plain cells with one set of classes draw several times faster than Material UI's. */
export const useTableStyles = makeStyles(theme => ({
  // The position keeps text for screen readers from widening the page.
  scroller: { overflowX: 'auto', position: 'relative' },
  table: {
    ...theme.typography.body2,
    borderCollapse: 'collapse',
    width: '100%',
    '& th, & td': {
      borderTop: `1px solid ${theme.palette.divider}`,
      padding: theme.spacing(1, 1.5),
      textAlign: 'left',
      [theme.breakpoints.down('xs')]: { padding: theme.spacing(1, 0.5) },
    },
    '& caption': {
      color: theme.palette.text.secondary,
      padding: theme.spacing(1, 1.5),
      textAlign: 'left',
    },
    '& tbody th': { fontWeight: 'inherit' },
    '& thead th': { fontWeight: 700, whiteSpace: 'nowrap' },
    '& tbody tr:hover': { background: theme.palette.background.default },
  },
  control: { '&&&': { padding: theme.spacing(0, 0.5), width: 1 } },
  name: {
    fontWeight: 700,
    // A name stays on one line, unless it would take the others' room.
    display: 'block',
    maxWidth: 'min(30ch, 36vw)',
    overflowWrap: 'break-word',
    width: 'max-content',
  },
  note: {
    WebkitBoxOrient: 'vertical',
    WebkitLineClamp: 3,
    color: theme.palette.text.secondary,
    display: '-webkit-box',
    fontSize: '0.8125rem',
    maxWidth: '42ch',
    overflow: 'hidden',
    overflowWrap: 'break-word',
  },
  phase: { alignItems: 'center', display: 'flex', gap: theme.spacing(0.75) },
  oneLine: { whiteSpace: 'nowrap' },
  fact: { maxWidth: '42ch', overflowWrap: 'break-word' },
  fromSmall: { [theme.breakpoints.down('xs')]: { display: 'none' } },
  fromMedium: { [theme.breakpoints.down('sm')]: { display: 'none' } },
  fromLarge: { [theme.breakpoints.down('md')]: { display: 'none' } },
}));

export type TableClasses = ReturnType<typeof useTableStyles>;
