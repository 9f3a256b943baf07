import { Link } from '@backstage/core-components';
import IconButton from '@material-ui/core/IconButton';
import { makeStyles } from '@material-ui/core/styles';
import ExpandLessIcon from '@material-ui/icons/ExpandLess';
import ExpandMoreIcon from '@material-ui/icons/ExpandMore';
import { useState } from 'react';
import { Quote } from '../../components/Quote';
import { StateIcon } from '../../components/StateIcon';
import { useTranslation } from '../../translation/useTranslation';
import { type StateNode, isCalm } from './toStateTree';

const useStyles = makeStyles(theme => ({
  list: { listStyle: 'none', margin: 0, padding: 0 },
  line: {
    alignItems: 'center',
    display: 'flex',
    gap: theme.spacing(1),
    minHeight: 30,
    padding: '2px 0',
  },
  name: {
    alignItems: 'center',
    columnGap: theme.spacing(1),
    display: 'flex',
    flex: 1,
    flexWrap: 'wrap',
    minWidth: 0,
  },
  quiet: { color: theme.palette.text.secondary },
  state: { whiteSpace: 'nowrap' },
  below: {
    borderLeft: `2px solid ${theme.palette.divider}`,
    marginLeft: 9,
    paddingLeft: theme.spacing(2),
    '& > div': { margin: theme.spacing(0, 0, 1) },
  },
}));

type LineProps = { node: StateNode; muted: boolean };

function Line({ node, muted }: LineProps): JSX.Element {
  const t = useTranslation();
  const classes = useStyles();
  const { name, url, state, version, message, children } = node;
  // A choice holds until the line turns healthy, or ceases to be.
  const [choice, setChoice] = useState<{ calm: boolean; open: boolean }>();
  const calm = isCalm(node);
  const open = choice?.calm === calm ? choice.open : !calm;
  const Word = state === 'Healthy' ? 'span' : 'strong';
  return (
    <li>
      <div className={classes.line}>
        <StateIcon state={state} muted={muted} />
        <div className={classes.name}>
          {url ? <Link to={url}>{name}</Link> : <span>{name}</span>}{' '}
          <span className={classes.quiet}>{version}</span>{' '}
          {children.length > 0 && (
            <IconButton
              size="small"
              aria-label={t('card.components.applicationsOf', { name })}
              aria-expanded={open}
              onClick={() => setChoice({ calm, open: !open })}
            >
              {open ? (
                <ExpandLessIcon fontSize="small" />
              ) : (
                <ExpandMoreIcon fontSize="small" />
              )}
            </IconButton>
          )}
        </div>
        <Word className={classes.state}>{t(`state.${state}`)}</Word>
      </div>
      <div className={classes.below}>
        {message && <Quote text={message} />}
        {open && children.length > 0 && (
          <StateList nodes={children} muted={muted} />
        )}
      </div>
    </li>
  );
}

type StateListProps = { nodes: StateNode[]; muted: boolean };

/** One line for each. What is healthy throughout is folded. */
export function StateList({ nodes, muted }: StateListProps): JSX.Element {
  return (
    <ul className={useStyles().list}>
      {nodes.map(node => (
        <Line key={node.key} node={node} muted={muted} />
      ))}
    </ul>
  );
}
