import type { Diagnosis } from '@cluster-registration/backstage-plugin-cluster-registration-common';
import { makeStyles } from '@material-ui/core/styles';
import { Notice } from '../components/Notice';
import { useTranslation } from '../translation/useTranslation';

const useStyles = makeStyles(theme => ({
  list: {
    display: 'grid',
    gap: `${theme.spacing(0.5)}px ${theme.spacing(2)}px`,
    gridTemplateColumns: 'max-content minmax(0, 1fr)',
    margin: theme.spacing(1, 0, 0),
    '& dt': { fontWeight: 600 },
    '& dd': { margin: 0 },
    [theme.breakpoints.down('xs')]: {
      display: 'block',
      '& dd': { marginBottom: theme.spacing(1) },
    },
  },
}));

type DiagnosisNoticeProps = {
  severity: 'error' | 'warning';
  diagnosis: Diagnosis;
};

export function DiagnosisNotice({
  severity,
  diagnosis,
}: DiagnosisNoticeProps): JSX.Element {
  const t = useTranslation();
  const classes = useStyles();
  const { id, summary, nextStep, fixer, certainty, message } = diagnosis;
  return (
    <div data-diagnosis={id}>
      <Notice severity={severity} title={summary} detail={message}>
        <dl className={classes.list}>
          <dt>{t('card.diagnosis.nextStep')}</dt>
          <dd>{nextStep}</dd>
          <dt>{t('card.diagnosis.who')}</dt>
          <dd>{t(`card.diagnosis.fixer.${fixer}`)}</dd>
          <dt>{t('card.diagnosis.howSure')}</dt>
          <dd>{t(`card.diagnosis.certainty.${certainty}`)}</dd>
        </dl>
      </Notice>
    </div>
  );
}
