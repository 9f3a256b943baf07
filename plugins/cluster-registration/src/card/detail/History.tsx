import { Link } from '@backstage/core-components';
import type {
  HistoryEntry,
  FieldChange,
  HistoryResponse,
} from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';
import { makeStyles } from '@material-ui/core/styles';
import { Age } from '../../components/Age';
import { stack } from '../../components/stack';
import { useTranslation } from '../../translation/useTranslation';
import { useDetailStyles } from './useDetailStyles';

const useStyles = makeStyles(theme => ({
  entry: {
    ...stack(theme.spacing(0.5)),
    '& + &': {
      borderTop: `1px solid ${theme.palette.divider}`,
      marginTop: theme.spacing(0.5),
      paddingTop: theme.spacing(1.5),
    },
  },
  fields: {
    fontFamily: 'monospace',
    fontSize: '0.75rem',
    listStyle: 'none',
    margin: 0,
    padding: 0,
    '& ins': { fontWeight: 700, textDecoration: 'none' },
  },
}));

function Field({ path, from, to }: FieldChange): JSX.Element {
  const t = useTranslation();
  const { quiet } = useDetailStyles();
  return (
    <li>
      {path}:{' '}
      {from !== undefined && (
        <>
          <del className={quiet}>{JSON.stringify(from)}</del> →{' '}
        </>
      )}
      {to === undefined ? (
        <i>{t('detail.history.unset')}</i>
      ) : (
        <ins>{JSON.stringify(to)}</ins>
      )}
    </li>
  );
}

function Change({ entry }: { entry: HistoryEntry }): JSX.Element {
  const t = useTranslation();
  const classes = useStyles();
  const { line, aside, quiet } = useDetailStyles();
  const {
    action,
    requester,
    author,
    commit,
    pullRequest,
    movedFrom,
    fields,
    moreFields,
  } = entry;
  return (
    <li className={classes.entry}>
      <div className={line}>
        <span>
          {t(`detail.history.action.${action}`, {
            who: <strong>{requester ?? author}</strong>,
          })}
        </span>{' '}
        {requester && (
          <span className={quiet}>
            {t('detail.history.committedBy', { author })}
          </span>
        )}{' '}
        <span className={aside}>
          <Age at={entry.at} />
        </span>
      </div>
      <div className={line} style={{ columnGap: 16 }}>
        <Link to={commit.url}>{commit.title || commit.id}</Link>
        {pullRequest && (
          <Link to={pullRequest.url}>
            {t('card.pullRequest', { number: String(pullRequest.number) })}
          </Link>
        )}
      </div>
      {movedFrom && (
        <div>{t('detail.history.movedFrom', { path: movedFrom })}</div>
      )}
      {fields.length > 0 && (
        <ul className={classes.fields}>
          {fields.map(field => (
            <Field key={field.path} {...field} />
          ))}
          {moreFields > 0 && (
            <li className={quiet}>
              {t('detail.history.more', { count: moreFields })}
            </li>
          )}
        </ul>
      )}
    </li>
  );
}

export function History({
  entries,
  complete,
  url,
}: HistoryResponse): JSX.Element {
  const t = useTranslation();
  const { list, line, quiet } = useDetailStyles();
  if (entries.length === 0 && complete) {
    return <div className={quiet}>{t('detail.history.empty')}</div>;
  }
  return (
    <>
      <ol className={list}>
        {entries.map(entry => (
          <Change key={entry.commit.id} entry={entry} />
        ))}
      </ol>
      <div className={line}>
        {!complete && (
          <span className={quiet}>{t('detail.history.incomplete')}</span>
        )}
        {url && <Link to={url}>{t('detail.history.all')}</Link>}
      </div>
    </>
  );
}
