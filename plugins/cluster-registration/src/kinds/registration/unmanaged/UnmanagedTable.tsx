import { Link } from '@backstage/core-components';
import type { UnmanagedCluster } from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';
import Table from '@material-ui/core/Table';
import TableBody from '@material-ui/core/TableBody';
import TableCell from '@material-ui/core/TableCell';
import TableContainer from '@material-ui/core/TableContainer';
import TableHead from '@material-ui/core/TableHead';
import TableRow from '@material-ui/core/TableRow';
import { useTranslation } from '../../../translation/useTranslation';

type UnmanagedRow = UnmanagedCluster & { importUrl?: string };

function Row({
  name,
  ip,
  files,
  handOver,
  refusal,
  importUrl,
}: UnmanagedRow): JSX.Element {
  const t = useTranslation();
  const action =
    handOver?.turn === 'portal' && handOver.step === 'protect'
      ? t('import.start')
      : t('import.resume');
  return (
    <TableRow>
      <TableCell component="th" scope="row" style={{ whiteSpace: 'nowrap' }}>
        {name}
      </TableCell>
      <TableCell>{ip}</TableCell>
      <TableCell>
        {files.map(({ path, url }) => (
          <div key={path}>
            <Link to={url}>{path}</Link>
          </div>
        ))}
        {files.length === 0 && t('import.onlyInCluster')}
      </TableCell>
      <TableCell>{handOver?.text ?? refusal}</TableCell>
      <TableCell align="right">
        {importUrl && (
          <Link
            to={importUrl}
            aria-label={t('import.linkLabel', { action, name })}
          >
            {action}
          </Link>
        )}
      </TableCell>
    </TableRow>
  );
}

export function UnmanagedTable({
  rows,
}: {
  rows: UnmanagedRow[];
}): JSX.Element {
  const t = useTranslation();
  return (
    <TableContainer>
      <Table size="small" aria-label={t('import.title')}>
        <TableHead>
          <TableRow>
            <TableCell>{t('import.column.name')}</TableCell>
            <TableCell>{t('import.column.ip')}</TableCell>
            <TableCell>{t('import.column.source')}</TableCell>
            <TableCell colSpan={2}>{t('import.column.state')}</TableCell>
          </TableRow>
        </TableHead>
        <TableBody>
          {rows.map(row => (
            <Row key={row.name} {...row} />
          ))}
        </TableBody>
      </Table>
    </TableContainer>
  );
}
