import { Link } from '@backstage/core-components';
import {
  type UnreadableFile,
  formatPlace,
} from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';
import { makeStyles } from '@material-ui/core/styles';
import { Notice } from '../components/Notice';
import { useTranslation } from '../translation/useTranslation';

const useStyles = makeStyles(theme => ({
  list: {
    listStyle: 'none',
    margin: theme.spacing(1, 0, 0),
    maxHeight: '12em',
    overflowY: 'auto',
    padding: 0,
  },
  place: { color: 'inherit', fontFamily: 'monospace', fontWeight: 700 },
}));

export function UnreadableFilesNotice({
  files,
}: {
  files: UnreadableFile[];
}): JSX.Element | null {
  const t = useTranslation();
  const classes = useStyles();
  return files.length ? (
    <Notice
      severity="error"
      title={t('fleet.problem.unreadable', { count: files.length })}
    >
      {t('fleet.problem.unreadableEffect')}
      <ul className={classes.list}>
        {files.map(({ target, path, url, line, message }) => (
          <li key={`${target}/${path}`}>
            <Link to={url} underline="always" className={classes.place}>
              {formatPlace({ path, line })}
            </Link>{' '}
            {message}
          </li>
        ))}
      </ul>
    </Notice>
  ) : null;
}
