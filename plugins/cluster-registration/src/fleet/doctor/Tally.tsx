import type {
  DoctorCheck,
  DoctorResponse,
} from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';
import { Notice } from '../../components/Notice';
import { useTranslation } from '../../translation/useTranslation';

export function Tally({ report }: { report: DoctorResponse }): JSX.Element {
  const t = useTranslation();
  const all = [report, ...report.targets].flatMap(({ checks }) => checks);
  const count = (wanted: DoctorCheck['outcome']): number =>
    all.filter(({ outcome }) => outcome === wanted).length;
  if (count('passed') === all.length) {
    const title = t('doctor.allPassed', { number: String(all.length) });
    return <Notice severity="success" title={title} />;
  }
  return (
    <Notice
      severity={count('failed') ? 'error' : 'warning'}
      title={t('doctor.tally', {
        failed: String(count('failed')),
        notRun: String(count('not-run')),
        warning: String(count('warning')),
        passed: String(count('passed')),
      })}
    />
  );
}
