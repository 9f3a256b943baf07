import { Content, LinkButton } from '@backstage/core-components';
import { isSessionExpired } from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';
import Button from '@material-ui/core/Button';
import LinearProgress from '@material-ui/core/LinearProgress';
import { makeStyles } from '@material-ui/core/styles';
import Typography from '@material-ui/core/Typography';
import RefreshIcon from '@material-ui/icons/Refresh';
import { Notice } from '../../components/Notice';
import { Panel } from '../../components/Panel';
import { SessionNotice } from '../../components/SessionNotice';
import { stack } from '../../components/stack';
import { wrappingRow } from '../../components/wrappingRow';
import { useTranslation } from '../../translation/useTranslation';
import { CheckList } from './CheckList';
import { Tally } from './Tally';
import { useDoctor } from './useDoctor';

const useStyles = makeStyles(theme => ({
  page: stack(theme.spacing(2)),
  heading: wrappingRow(theme.spacing(1)),
  words: { flex: '1 1 20em' },
}));

export function DoctorView(): JSX.Element {
  const t = useTranslation();
  const classes = useStyles();
  const { running, report, error, runAgain } = useDoctor();
  const doing = t(report ? 'doctor.runningProxy' : 'doctor.running');
  return (
    <Content>
      <section aria-label={t('doctor.title')} className={classes.page}>
        <div className={classes.heading}>
          <div className={classes.words}>
            <Typography variant="h5" component="h2">
              {t('doctor.title')}
            </Typography>
            <Typography variant="body2">{t('doctor.intro')}</Typography>
          </div>
          <LinkButton to=".." variant="outlined" color="primary">
            {t('doctor.back')}
          </LinkButton>
          <Button
            variant="contained"
            color="primary"
            startIcon={<RefreshIcon />}
            onClick={runAgain}
          >
            {t('doctor.again')}
          </Button>
        </div>
        {running && (
          <Notice severity="info" title={doing}>
            <LinearProgress aria-label={doing} />
          </Notice>
        )}
        {error && isSessionExpired(error) && <SessionNotice />}
        {error && !isSessionExpired(error) && (
          <Notice
            severity="error"
            title={t(
              error.name === 'NotAllowedError'
                ? 'doctor.notAllowed'
                : 'doctor.unreachable',
            )}
          >
            {error.message}
          </Notice>
        )}
        {report && !running && <Tally report={report} />}
        {report?.targets.map(({ id, title, checks }) => (
          <Panel key={id} title={t('doctor.target', { title })}>
            <CheckList checks={checks} />
          </Panel>
        ))}
        {report && (
          <Panel title={t('doctor.portal')}>
            <CheckList checks={report.checks} />
          </Panel>
        )}
      </section>
    </Content>
  );
}
