import {
  OUTCOME_WORDS,
  type PlannedChange,
  formatChange,
  formatResourceRef,
} from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';
import { makeStyles } from '@material-ui/core/styles';
import Table from '@material-ui/core/Table';
import TableBody from '@material-ui/core/TableBody';
import TableCell from '@material-ui/core/TableCell';
import TableHead from '@material-ui/core/TableHead';
import TablePagination from '@material-ui/core/TablePagination';
import TableRow from '@material-ui/core/TableRow';
import sortBy from 'lodash/sortBy';
import upperFirst from 'lodash/upperFirst';
import { useState } from 'react';
import { Linked } from '../../components/Linked';
import { findingLine } from '../../form/wording/inFormWords';

const PAGE_SIZE = 15;

const ORDER: PlannedChange['outcome'][] = [
  'refused',
  'changed',
  'later',
  'proposed',
  'already-so',
];

const useStyles = makeStyles(theme => ({
  table: {
    '& th, & td': {
      lineHeight: 1.4,
      padding: theme.spacing(1),
      verticalAlign: 'top',
    },
    '& tr > :not(:last-child)': { whiteSpace: 'nowrap' },
    '& tr > :last-child': { overflowWrap: 'anywhere', width: '100%' },
    '& [data-outcome=changed]': { fontWeight: 600 },
    '& [data-outcome=refused]': {
      color:
        theme.palette.error[theme.palette.type === 'dark' ? 'light' : 'dark'],
      fontWeight: 600,
    },
  },
}));

function detailsOf(item: PlannedChange): string[] {
  const { outcome, changes, findings, pullRequest } = item;
  const notes = findings
    .filter(
      ({ severity }) =>
        severity === (outcome === 'refused' ? 'error' : 'warning'),
    )
    .map(finding => findingLine(finding));
  return outcome === 'refused'
    ? notes
    : [
        ...(pullRequest ? [pullRequest.url] : changes.map(formatChange)),
        ...notes,
      ];
}

/** Every selected resource, those that need attention first. */
export function OutcomeTable({
  items,
}: {
  items: PlannedChange[];
}): JSX.Element {
  const [wanted, setPage] = useState(0);
  const page = Math.min(wanted, Math.floor((items.length - 1) / PAGE_SIZE));
  const rows = sortBy(items, ({ outcome }) => ORDER.indexOf(outcome)).slice(
    page * PAGE_SIZE,
    (page + 1) * PAGE_SIZE,
  );
  return (
    <div>
      <Table size="small" className={useStyles().table} aria-label="Preview">
        <TableHead>
          <TableRow>
            <TableCell>Name</TableCell>
            <TableCell>Outcome</TableCell>
            <TableCell>Details</TableCell>
          </TableRow>
        </TableHead>
        <TableBody>
          {rows.map(item => (
            <TableRow key={formatResourceRef(item.ref)}>
              <TableCell title={formatResourceRef(item.ref)}>
                {item.ref.name}
              </TableCell>
              <TableCell data-outcome={item.outcome}>
                {upperFirst(OUTCOME_WORDS[item.outcome])}
              </TableCell>
              <TableCell>
                {detailsOf(item).map(line => (
                  <div key={line}>
                    <Linked text={line} />
                  </div>
                ))}
              </TableCell>
            </TableRow>
          ))}
        </TableBody>
      </Table>
      {items.length > PAGE_SIZE && (
        <TablePagination
          component="div"
          count={items.length}
          page={page}
          rowsPerPage={PAGE_SIZE}
          rowsPerPageOptions={[]}
          onPageChange={(_, next) => setPage(next)}
        />
      )}
    </div>
  );
}
