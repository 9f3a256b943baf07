import { Link, LinkButton } from '@backstage/core-components';
import {
  type ResourceResponse,
  formatResourceRef,
} from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';
import { makeStyles } from '@material-ui/core/styles';
import Typography from '@material-ui/core/Typography';
import { memo } from 'react';
import { useTemplateLink } from '../components/useTemplateLink';
import { useTranslation } from '../translation/useTranslation';

const useStyles = makeStyles(theme => ({
  root: {
    borderTop: `1px solid ${theme.palette.divider}`,
    display: 'grid',
    gap: theme.spacing(1.5),
    paddingTop: theme.spacing(2),
    '&:empty, & > :empty': { display: 'none' },
  },
  row: { display: 'flex', flexWrap: 'wrap', gap: theme.spacing(1) },
  links: { display: 'flex', flexWrap: 'wrap', gap: '4px 24px' },
}));

/** What can be done with the resource, and where else it is shown. */
export const Footer = memo(({ record }: { record: ResourceResponse }) => {
  const t = useTranslation();
  const classes = useStyles();
  const link = useTemplateLink();
  const { item, may, argoCdUrl, help } = record;
  const resource = formatResourceRef(record.ref);
  return (
    <div className={classes.root}>
      <div className={classes.row}>
        {item?.pullRequest && (
          <LinkButton
            to={item.pullRequest.url}
            color="primary"
            variant="contained"
            role="link"
          >
            {t('card.pullRequest', { number: String(item.pullRequest.number) })}
          </LinkButton>
        )}
        {link && may.change && (
          <LinkButton
            to={link('change-cluster', { resources: [resource] })}
            color="primary"
            variant="outlined"
            role="link"
          >
            {t('card.change')}
          </LinkButton>
        )}
        {link && may.decommission && (
          <LinkButton
            to={link('decommission-cluster', { resource })}
            variant="outlined"
            role="link"
          >
            {t('card.decommission')}
          </LinkButton>
        )}
      </div>
      <div className={classes.links}>
        {item?.file && <Link to={item.file.url}>{item.file.path}</Link>}
        {argoCdUrl && <Link to={argoCdUrl}>{t('card.argoCd')}</Link>}
      </div>
      <Typography variant="caption" color="textSecondary">
        {help}
      </Typography>
    </div>
  );
});
