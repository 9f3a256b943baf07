import type {
  Description,
  Summary,
} from '@cluster-registration/backstage-plugin-cluster-registration-common';
import Chip from '@material-ui/core/Chip';
import { makeStyles } from '@material-ui/core/styles';
import { Fragment } from 'react';
import { CopyButton } from '../components/CopyButton';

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
  },
  fact: { fontSize: '0.9375rem', fontWeight: 600 },
  quiet: { color: theme.palette.text.secondary },
  chip: { margin: theme.spacing(0.25, 0) },
}));

export type FactsProps = { summary?: Summary; details?: Description };

/** Values are text and never links: a wildcard name such as the FQDN leads nowhere. */
export function Facts({ summary, details }: FactsProps): JSX.Element {
  const classes = useStyles();
  return (
    <dl className={classes.list}>
      {summary?.facts.map(({ label, value }) => (
        <Fragment key={label}>
          <dt>{label}</dt>
          <dd>
            {value === undefined ? (
              <i className={classes.quiet}>
                {summary.phase === 'Ready' ? 'none' : 'none yet'}
              </i>
            ) : (
              <>
                <code className={classes.fact}>{String(value)}</code>
                <CopyButton text={String(value)} label={label} />
              </>
            )}
          </dd>
        </Fragment>
      ))}
      {details?.features.map(({ group, items }) => (
        <Fragment key={group}>
          <dt>{group}</dt>
          <dd>
            {items.map(item => (
              <Chip
                key={item}
                className={classes.chip}
                size="small"
                label={item}
              />
            ))}
          </dd>
        </Fragment>
      ))}
      {details?.settings.map(({ label, value }) => (
        <Fragment key={label + value}>
          <dt>{label}</dt>
          <dd>{value}</dd>
        </Fragment>
      ))}
    </dl>
  );
}
