import { LinkButton } from '@backstage/core-components';
import type { ResourcesResponse } from '@cluster-registration/backstage-plugin-cluster-registration-common';
import { makeStyles } from '@material-ui/core/styles';
import Typography from '@material-ui/core/Typography';
import AddIcon from '@material-ui/icons/Add';
import { useTemplateLink } from '../components/useTemplateLink';
import { wrappingRow } from '../components/wrappingRow';
import { DoctorLink } from './doctor/DoctorLink';
import { useTranslation } from '../translation/useTranslation';
import { ExportButton } from './csv/ExportButton';
import type { FleetQuery } from './useFleetQuery';
import { formatNumber, nounFor } from './words';

const useStyles = makeStyles(theme => ({
  heading: wrappingRow(theme.spacing(1)),
  count: { flexGrow: 1, [theme.breakpoints.down('xs')]: { width: '100%' } },
}));

export function FleetHeading({
  fleet,
  query,
}: {
  fleet?: ResourcesResponse;
  query: FleetQuery;
}): JSX.Element {
  const t = useTranslation();
  const classes = useStyles();
  const link = useTemplateLink();
  const describe = ({ total, matching, facets }: ResourcesResponse): string => {
    const noun = nounFor(facets.profile);
    const all = { count: total, number: formatNumber(total) };
    return matching === total
      ? t(`fleet.count.${noun}`, all)
      : t(`fleet.matching.${noun}`, {
          ...all,
          matching: formatNumber(matching),
        });
  };
  return (
    <div className={classes.heading}>
      <div className={classes.count} aria-live="polite">
        {fleet && fleet.total > 0 && (
          <Typography variant="h5" component="h2">
            {describe(fleet)}
          </Typography>
        )}
      </div>
      <DoctorLink />
      {fleet && fleet.matching > 0 && query.view !== 'pools' && (
        <ExportButton query={query} />
      )}
      {link && (
        <LinkButton
          to={link('register-cluster')}
          variant="contained"
          color="primary"
          startIcon={<AddIcon />}
        >
          {t('fleet.register')}
        </LinkButton>
      )}
    </div>
  );
}
