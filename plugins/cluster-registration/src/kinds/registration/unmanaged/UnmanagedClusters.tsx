import { Link } from '@backstage/core-components';
import sortBy from 'lodash/sortBy';
import uniqBy from 'lodash/uniqBy';
import { useBackendQuery } from '../../../api/useBackendQuery';
import { Notice } from '../../../components/Notice';
import { useTemplateLink } from '../../../components/useTemplateLink';
import type { FleetQuery } from '../../../fleet/useFleetQuery';
import { Fold } from '../../../form/Fold';
import { useTranslation } from '../../../translation/useTranslation';
import { UnmanagedTable } from './UnmanagedTable';

/** Asks once and does not poll, since each answer costs a list of the operator's cluster. */
export function UnmanagedClusters({
  query,
}: {
  query: FleetQuery;
}): JSX.Element | null {
  const { search = '' } = query.filter;
  const t = useTranslation();
  const link = useTemplateLink();
  const { data, error } = useBackendQuery(['unmanaged'], (api, signal) =>
    api.listUnmanaged(signal),
  );
  const targets = data?.targets ?? [];
  const problem = error?.message ?? targets.find(each => each.problem)?.problem;

  const found = targets.flatMap(({ id, owners, clusters }) =>
    clusters
      .filter(({ name }) => name.includes(search.trim().toLowerCase()))
      .map(cluster => ({
        ...cluster,
        target: owners.length && cluster.handOver ? id : undefined,
      })),
  );
  // Targets can share the operator's cluster. The one with the file is the one to import in.
  const rows = sortBy(
    uniqBy(
      sortBy(found, ({ files }) => -files.length),
      'name',
    ),
    'name',
  );
  const linkTo = (
    names: string[],
    target: string | undefined,
  ): string | undefined =>
    target && link?.('import-clusters', { names, target });
  const importable = rows.filter(({ target }) => target);
  const oneTarget = uniqBy(importable, 'target').length === 1;
  const allUrl =
    importable.length > 1 &&
    oneTarget &&
    linkTo(
      importable.map(({ name }) => name),
      importable[0].target,
    );

  return (
    <>
      {problem && (
        <Notice severity="info" title={t('import.unknown')} detail={problem} />
      )}
      {rows.length > 0 && (
        <Fold
          title={t('import.title')}
          summary={t('import.summary', { count: rows.length })}
        >
          <UnmanagedTable
            rows={rows.map(row => ({
              ...row,
              importUrl: linkTo([row.name], row.target),
            }))}
          />
          {allUrl && (
            <Link to={allUrl} variant="body2">
              {t('import.all')}
            </Link>
          )}
        </Fold>
      )}
    </>
  );
}
