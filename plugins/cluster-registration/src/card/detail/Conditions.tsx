import type { Condition } from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';
import { useTranslation } from '../../translation/useTranslation';
import { Entry, type EntryProps } from './Entry';
import { useDetailStyles } from './useDetailStyles';

/** Conditions for which `True` is the bad news. */
const TROUBLE = /Stalled|Degraded|Fail|Error/;

function toneOf({ type, status }: Condition): EntryProps['tone'] {
  if (status !== 'True' && status !== 'False') {
    return 'unknown';
  }
  return (status === 'True') === TROUBLE.test(type) ? 'warning' : 'success';
}

type ConditionsProps = { name: string; conditions: Condition[] };

export function Conditions({ name, conditions }: ConditionsProps): JSX.Element {
  const t = useTranslation();
  const { list, quiet } = useDetailStyles();
  if (conditions.length === 0) {
    return <div className={quiet}>{t('detail.chain.noConditions')}</div>;
  }
  return (
    <ul className={list} aria-label={t('detail.chain.conditions', { name })}>
      {conditions.map(condition => (
        <Entry
          key={condition.type}
          tone={toneOf(condition)}
          title={condition.type}
          at={condition.lastTransitionTime}
          message={condition.message}
        >
          <span>{condition.status}</span>{' '}
          <span className={quiet}>{condition.reason}</span>
        </Entry>
      ))}
    </ul>
  );
}
