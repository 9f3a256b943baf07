import { Header, Page } from '@backstage/core-components';
import { useTranslation } from '../translation/useTranslation';
import { FleetRoutes } from './FleetRoutes';

/** The new frontend system brings a header of its own. The legacy one needs this. */
export function FleetPage(): JSX.Element {
  const t = useTranslation();
  return (
    <Page themeId="tool">
      <Header title={t('fleet.title')} />
      <FleetRoutes />
    </Page>
  );
}
