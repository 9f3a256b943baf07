import type { Outage } from '@cluster-registration/backstage-plugin-cluster-registration-common';
import { Age } from '../components/Age';
import { Notice } from '../components/Notice';
import { useTranslation } from '../translation/useTranslation';

function OutageLine({ source, name, currentAt }: Outage): JSX.Element {
  const t = useTranslation();
  if (source === 'profile' || source === 'components') {
    return <div>{t(`fleet.problem.${source}`, { name })}</div>;
  }
  return (
    <div>
      {t(`fleet.problem.${source}`, { name })}{' '}
      {currentAt
        ? t('fleet.problem.lastRead', { age: <Age at={currentAt} /> })
        : t('fleet.problem.neverRead')}
    </div>
  );
}

/** Names the sources that the backend cannot read. */
export function OutageNotice({
  outages,
}: {
  outages: Outage[];
}): JSX.Element | null {
  const t = useTranslation();
  return outages.length ? (
    <Notice severity="warning" title={t('fleet.problem.incomplete')}>
      {outages.map(outage => (
        <OutageLine key={outage.source + outage.name} {...outage} />
      ))}
    </Notice>
  ) : null;
}
