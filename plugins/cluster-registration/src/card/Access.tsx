import { Link } from '@backstage/core-components';
import type { AccessEntry } from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';
import { Fragment, memo } from 'react';
import { Code } from '../components/Code';
import { CopyButton } from '../components/CopyButton';
import { useTranslation } from '../translation/useTranslation';
import { CardSection } from './CardSection';
import { useFactStyles } from './useFactStyles';

/** The ways into the resource that its target offers. */
export const Access = memo(({ entries }: { entries: AccessEntry[] }) => {
  const t = useTranslation();
  const classes = useFactStyles();
  return (
    <CardSection title={t('card.access')}>
      <dl className={classes.list}>
        {entries.map(({ title, type, value }, index) => (
          <Fragment key={index}>
            <dt>{title}</dt>
            <dd className={type === 'command' ? classes.command : undefined}>
              {type === 'command' && <Code text={value} label={title} wrap />}
              {type === 'link' && <Link to={value}>{value}</Link>}
              {type === 'address' && (
                <>
                  <code>{value}</code>
                  <CopyButton text={value} label={title} />
                </>
              )}
            </dd>
          </Fragment>
        ))}
      </dl>
    </CardSection>
  );
});
