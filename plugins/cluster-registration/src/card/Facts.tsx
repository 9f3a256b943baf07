import type {
  Description,
  Summary,
} from '@cluster-registration/backstage-plugin-cluster-registration-common';
import { isSettled } from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';
import Chip from '@material-ui/core/Chip';
import { makeStyles } from '@material-ui/core/styles';
import { Fragment, memo } from 'react';
import { CopyButton } from '../components/CopyButton';
import { useTranslation } from '../translation/useTranslation';
import { otherSettings } from './otherSettings';

const useStyles = makeStyles(theme => ({
  list: {
    ...theme.typography.body2,
    alignItems: 'center',
    columnGap: theme.spacing(3),
    display: 'grid',
    gridAutoRows: 'minmax(34px, auto)',
    gridTemplateColumns: 'fit-content(40%) minmax(0, 1fr)',
    margin: 0,
    '& dt': { color: theme.palette.text.secondary },
    '& dd': {
      alignItems: 'center',
      display: 'flex',
      flexWrap: 'wrap',
      gap: 4,
      margin: 0,
      overflowWrap: 'anywhere',
    },
    [theme.breakpoints.down('xs')]: {
      display: 'block',
      '& dd': { marginBottom: theme.spacing(1) },
    },
  },
  fact: { fontSize: '0.9375rem', fontWeight: 600 },
  quiet: { color: theme.palette.text.secondary },
}));

type FactProps = Summary['facts'][number] & { final: boolean };

// A change of status renders only the facts that it touches.
const Fact = memo(({ label, value, final }: FactProps) => {
  const t = useTranslation();
  const classes = useStyles();
  return (
    <>
      <dt>{label}</dt>
      <dd>
        {value === undefined && (
          <i className={classes.quiet}>
            {t(final ? 'card.fact.none' : 'card.fact.pending')}
          </i>
        )}
        {typeof value === 'boolean' &&
          t(value ? 'card.fact.yes' : 'card.fact.no')}
        {value !== undefined && typeof value !== 'boolean' && (
          <>
            <code className={classes.fact}>{value}</code>
            <CopyButton text={String(value)} label={label} />
          </>
        )}
      </dd>
    </>
  );
});

const Choices = memo(({ features, settings }: Description) => (
  <>
    {features.map(({ group, items }) => (
      <Fragment key={group}>
        <dt>{group}</dt>
        <dd>
          {items.map(item => (
            <Chip
              key={item}
              size="small"
              label={item}
              style={{ margin: '2px 0', maxWidth: '100%' }}
            />
          ))}
        </dd>
      </Fragment>
    ))}
    {settings.map(({ label, value }) => (
      <Fragment key={label + value}>
        <dt>{label}</dt>
        <dd>{value}</dd>
      </Fragment>
    ))}
  </>
));

type FactsProps = { summary: Summary; details?: Description };

/** Values are text and never links: a wildcard name such as the FQDN leads nowhere. */
export function Facts({ summary, details }: FactsProps): JSX.Element {
  return (
    <dl className={useStyles().list}>
      {summary.facts.map(fact => (
        <Fact key={fact.path} {...fact} final={isSettled(summary)} />
      ))}
      {details && (
        <Choices
          {...details}
          settings={otherSettings(details.settings, summary.facts)}
        />
      )}
    </dl>
  );
}
