import type {
  FleetRow,
  ResourcesResponse,
} from '@cluster-registration/backstage-plugin-cluster-registration-common';
import { shownPhase } from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';
import { stringify } from 'csv-stringify/browser/esm/sync';
import type { Translate } from '../../translation/useTranslation';
import { healthOf } from '../healthOf';
import { offersIn } from '../offersIn';
import { reasonOf } from '../reasonOf';
import { asText } from './asText';

type Column = [
  heading: string,
  valueOf: (row: FleetRow) => string | number | boolean | undefined,
];

export function toCsv(fleet: ResourcesResponse, t: Translate): string {
  const rows = fleet.items;
  const offers = offersIn(fleet);
  const facts = new Set(
    rows.flatMap(row => row.summary.facts.map(({ label }) => label)),
  );
  const checked = new Set(
    rows.flatMap(row => row.argoCd?.components.map(({ id }) => id) ?? []),
  );
  const unchecked = t('fleet.health.unchecked');
  const withoutHealth = (row: FleetRow, component: string): string => {
    if (row.components.includes(component)) {
      return unchecked;
    }
    return offers(row, component) ? '' : t('fleet.matrix.notOffered');
  };
  const yesOrNo = { yes: t('fleet.export.yes'), no: t('fleet.export.no') };
  const retired: Column = [
    t('fleet.column.retired'),
    row => row.retired?.join(' '),
  ];
  const columns: Column[] = [
    [t('fleet.column.name'), row => row.ref.name],
    [t('fleet.facet.namespace'), row => row.ref.namespace],
    [t('fleet.facet.target'), row => row.ref.target],
    [t('fleet.facet.profile'), row => row.kind],
    [t('fleet.facet.owner'), row => row.owner],
    [t('fleet.facet.phase'), row => shownPhase(row.summary)],
    [t('fleet.column.reason'), reasonOf],
    [t('fleet.facet.pool'), row => row.pool],
    ...[...facts].map((fact): Column => [
      fact,
      row => row.summary.facts.find(({ label }) => label === fact)?.value,
    ]),
    [t('fleet.column.components'), row => row.components.join(' ')],
    [t('fleet.column.labels'), row => row.labels.join(' ')],
    [t('fleet.column.description'), row => row.description],
    [t('fleet.column.file'), row => row.file?.url],
    [t('fleet.column.pullRequest'), row => row.pullRequest?.url],
    [t('fleet.column.stale'), row => (row.stale ? yesOrNo.yes : yesOrNo.no)],
    [
      t('fleet.column.connection'),
      row => row.argoCd?.connection ?? (row.components.length ? unchecked : ''),
    ],
    ...(rows.some(row => row.retired) ? [retired] : []),
    ...[...checked].sort().flatMap((component): Column[] => [
      [
        t('fleet.column.state', { component }),
        row => healthOf(row, component)?.state ?? withoutHealth(row, component),
      ],
      [
        t('fleet.column.version', { component }),
        row => healthOf(row, component)?.version,
      ],
    ]),
  ];
  const records = [
    columns.map(([heading]) => heading),
    ...rows.map(row =>
      columns.map(([, valueOf]) => String(valueOf(row) ?? '')),
    ),
  ];
  // Without the mark, Excel does not take the file for UTF-8.
  return stringify(
    records.map(record => record.map(asText)),
    { bom: true, quoted: true, record_delimiter: 'windows' },
  );
}
