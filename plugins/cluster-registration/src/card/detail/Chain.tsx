import type { ChainLink } from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';
import { makeStyles } from '@material-ui/core/styles';
import { Age } from '../../components/Age';
import { stack } from '../../components/stack';
import { useTranslation } from '../../translation/useTranslation';
import { Conditions } from './Conditions';
import { Events } from './Events';
import { useDetailStyles } from './useDetailStyles';

const useStyles = makeStyles(theme => ({
  tree: {
    listStyle: 'none',
    margin: 0,
    padding: 0,
    '& & > li': {
      padding: theme.spacing(2, 0, 0, 3),
      position: 'relative',
      // The elbow that joins a part to what made it.
      '&::before': {
        border: `solid ${theme.palette.text.disabled}`,
        borderBottomLeftRadius: 6,
        borderWidth: '0 0 1px 1px',
        content: '""',
        height: theme.spacing(5),
        left: theme.spacing(1),
        position: 'absolute',
        top: 0,
        width: theme.spacing(2),
      },
      '&:not(:last-child)::after': {
        borderLeft: `1px solid ${theme.palette.text.disabled}`,
        content: '""',
        inset: `0 auto 0 ${theme.spacing(1)}px`,
        position: 'absolute',
      },
    },
  },
  link: {
    border: `1px solid ${theme.palette.divider}`,
    borderRadius: theme.shape.borderRadius,
    ...stack(theme.spacing(1.5)),
    padding: theme.spacing(1.5),
  },
  kind: { fontSize: '1rem', margin: 0 },
}));

function Resource({ link }: { link: ChainLink }): JSX.Element {
  const t = useTranslation();
  const { line, quiet, aside } = useDetailStyles();
  const classes = useStyles();
  const { kind, name, namespace, apiVersion } = link;
  const found = link.outcome === 'found' ? link : undefined;
  return (
    <div className={classes.link} role="group" aria-label={`${kind} ${name}`}>
      <div>
        <div className={line}>
          <h3 className={classes.kind} title={apiVersion}>
            {kind}
          </h3>
          <span className={aside}>
            {found?.deletedAt
              ? t('detail.chain.deleted', { age: <Age at={found.deletedAt} /> })
              : found?.createdAt &&
                t('detail.chain.created', {
                  age: <Age at={found.createdAt} />,
                })}
          </span>
        </div>
        <code className={quiet}>
          {namespace ? `${namespace}/${name}` : name}
        </code>
      </div>
      {link.outcome === 'found' ? (
        <>
          <Conditions name={name} conditions={link.conditions} />
          <Events events={link.events} />
        </>
      ) : (
        <div>
          {t(`detail.chain.outcome.${link.outcome}`)}{' '}
          {'reason' in link && link.reason}
        </div>
      )}
    </div>
  );
}

/** Each resource, and below it those that were made for it. */
export function Chain({ links }: { links: ChainLink[] }): JSX.Element {
  return (
    <ul className={useStyles().tree}>
      {links.map(link => (
        <li
          key={[link.apiVersion, link.kind, link.namespace, link.name].join()}
        >
          <Resource link={link} />
          {link.outcome === 'found' && link.children.length > 0 && (
            <Chain links={link.children} />
          )}
        </li>
      ))}
    </ul>
  );
}
