import { InfoCard } from '@backstage/core-components';
import { makeStyles } from '@material-ui/core/styles';
import Skeleton from '@material-ui/lab/Skeleton';
import type { ReactNode } from 'react';
import { useTranslation } from '../translation/useTranslation';
import { stack } from './stack';

const useStyles = makeStyles(theme => ({
  // In one column, the catalog's layout puts its own cards first.
  '@global': {
    'div:has(> div > section[data-leads=true])': {
      [theme.breakpoints.down('sm')]: { order: -1 },
    },
  },
  badge: { padding: theme.spacing(1) },
  content: {
    ...theme.typography.body2,
    ...stack(theme.spacing(2)),
    overflowWrap: 'anywhere',
  },
}));

type PanelProps = {
  title: string;
  badge?: ReactNode;
  children: ReactNode;
};

/** A card that is a landmark of the page. */
export function Panel({ title, badge, children }: PanelProps): JSX.Element {
  const classes = useStyles();
  return (
    <section aria-label={title} data-leads={Boolean(badge)}>
      <InfoCard
        title={title}
        titleTypographyProps={{ component: 'h2' }}
        action={badge && <div className={classes.badge}>{badge}</div>}
      >
        <div className={classes.content}>{children}</div>
      </InfoCard>
    </section>
  );
}

export function Loading(): JSX.Element {
  const t = useTranslation();
  return (
    <div role="progressbar" aria-label={t('loading')}>
      <Skeleton width="60%" />
      <Skeleton width="35%" />
      <Skeleton width="45%" />
    </div>
  );
}
