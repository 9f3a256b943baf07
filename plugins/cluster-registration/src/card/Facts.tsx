import type {
  Description,
  Summary,
} from '@cluster-registration/backstage-plugin-cluster-registration-common';
import { isSettled } from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';
import Chip from '@material-ui/core/Chip';
import { Fragment, memo } from 'react';
import { Breakable } from '../components/Breakable';
import { CopyButton } from '../components/CopyButton';
import { useTranslation } from '../translation/useTranslation';
import { otherSettings } from './otherSettings';
import { useFactStyles } from './useFactStyles';

type FactProps = Summary['facts'][number] & { final: boolean };

// A change of status renders only the facts that it touches.
const Fact = memo(({ label, value, final }: FactProps) => {
  const t = useTranslation();
  const classes = useFactStyles();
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
            <code className={classes.fact}>
              <Breakable text={String(value)} />
            </code>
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
        <dd>
          <span>
            <Breakable text={value} />
          </span>
        </dd>
      </Fragment>
    ))}
  </>
));

type FactsProps = {
  summary: Summary;
  details?: Description;
  /** Whether the components are shown elsewhere, with their states. */
  withoutFeatures: boolean;
};

/** Values are text and never links: a wildcard name such as the FQDN leads nowhere. */
export function Facts({
  summary,
  details,
  withoutFeatures,
}: FactsProps): JSX.Element {
  return (
    <dl className={useFactStyles().list}>
      {summary.facts.map(fact => (
        <Fact
          key={fact.path}
          {...fact}
          final={Boolean(summary.registered) || isSettled(summary)}
        />
      ))}
      {details && (
        <Choices
          {...details}
          {...(withoutFeatures && { features: [] })}
          settings={otherSettings(details.settings, summary.facts)}
        />
      )}
    </dl>
  );
}
