import { alertApiRef, useApi } from '@backstage/core-plugin-api';
import Button from '@material-ui/core/Button';
import GetAppIcon from '@material-ui/icons/GetApp';
import { useState } from 'react';
import { clusterRegistrationApiRef } from '../../api/ClusterRegistrationApi';
import { useTranslation } from '../../translation/useTranslation';
import type { FleetQuery } from '../useFleetQuery';

const KEPT_FOR_MS = 60_000;

function download(name: string, text: string): void {
  const href = URL.createObjectURL(
    new Blob([text], { type: 'text/csv;charset=utf-8' }),
  );
  Object.assign(document.createElement('a'), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), KEPT_FOR_MS);
}

/** Exports all that match, not only the page. */
export function ExportButton({ query }: { query: FleetQuery }): JSX.Element {
  const t = useTranslation();
  const api = useApi(clusterRegistrationApiRef);
  const alerts = useApi(alertApiRef);
  const [busy, setBusy] = useState(false);

  async function exportAll(): Promise<void> {
    setBusy(true);
    try {
      const [fleet, { toCsv }] = await Promise.all([
        api.listResources({ ...query.filter, sort: query.sort }),
        import('./toCsv'),
      ]);
      download(
        fleet.complete ? 'clusters.csv' : 'clusters-incomplete.csv',
        toCsv(fleet, t),
      );
    } catch (error) {
      alerts.post({
        severity: 'error',
        message: t('fleet.export.failed', { reason: (error as Error).message }),
      });
    } finally {
      setBusy(false);
    }
  }

  // A disabled button would lose the keyboard's focus.
  return (
    <Button
      variant="outlined"
      color="primary"
      startIcon={<GetAppIcon />}
      aria-disabled={busy}
      onClick={busy ? undefined : exportAll}
    >
      {t('fleet.export.action')}
    </Button>
  );
}
