import { makeStyles } from '@material-ui/core/styles';
import { useBackendQuery } from '../../api/useBackendQuery';
import { stack } from '../../components/stack';
import { WithResourceRef } from '../WithResourceRef';
import { Code } from '../../components/Code';
import { Panel } from '../../components/Panel';
import { useTranslation } from '../../translation/useTranslation';
import { Chain } from './Chain';
import { History } from './History';
import { ReadPanel } from './ReadPanel';

const CHAIN_MS = 5_000;
const HISTORY_MS = 30_000;

const useStyles = makeStyles(theme => ({
  columns: {
    alignItems: 'start',
    display: 'grid',
    gap: theme.spacing(3),
    gridTemplateColumns: 'repeat(auto-fit, minmax(min(100%, 480px), 1fr))',
  },
  column: stack(theme.spacing(3)),
  yaml: { '& pre': { maxHeight: '70vh' } },
}));

function Details({ resourceRef }: { resourceRef: string }): JSX.Element {
  const t = useTranslation();
  const classes = useStyles();
  const chain = useBackendQuery(
    ['chain', resourceRef],
    (api, signal) => api.getResourceChain(resourceRef, signal),
    { pollMs: CHAIN_MS },
  );
  const history = useBackendQuery(
    ['history', resourceRef],
    (api, signal) => api.getResourceHistory(resourceRef, signal),
    { pollMs: ({ error }) => (error ? CHAIN_MS : HISTORY_MS) },
  );
  const yaml = chain.data?.yaml;
  return (
    <div className={classes.columns}>
      <ReadPanel title={t('detail.chain.title')} read={chain}>
        {({ root }) => <Chain links={[root]} />}
      </ReadPanel>
      <div className={classes.column}>
        <ReadPanel title={t('detail.history.title')} read={history}>
          {value => <History {...value} />}
        </ReadPanel>
        {yaml && (
          <Panel title={t('detail.yaml.title')}>
            <div className={classes.yaml}>
              <Code text={yaml} label={t('detail.yaml.label')} />
            </div>
          </Panel>
        )}
      </div>
    </div>
  );
}

export function EntityDetails(): JSX.Element {
  const t = useTranslation();
  return (
    <WithResourceRef title={t('detail.chain.title')} component={Details} />
  );
}
