import { Link, useSidebarOpenState } from '@backstage/core-components';
import { configApiRef, useApi } from '@backstage/core-plugin-api';
import { makeStyles } from '@material-ui/core/styles';
import Typography from '@material-ui/core/Typography';

const useStyles = makeStyles(theme => ({
  notice: {
    boxSizing: 'border-box',
    color: theme.palette.navigation.color,
    display: 'grid',
    gap: theme.spacing(1),
    padding: theme.spacing(1, 3),
    width: 224,
    '& a, & strong, & code': { color: theme.palette.navigation.selectedColor },
    '& a': { textDecoration: 'underline' },
  },
}));

/** Says what is simulated, and how to merge. */
export function SandboxNotice(): JSX.Element | null {
  const classes = useStyles();
  const gitea = useApi(configApiRef).getOptionalConfig('sandbox.gitea');
  const { isOpen } = useSidebarOpenState();
  if (!gitea || !isOpen) {
    return null;
  }
  return (
    <aside aria-label="About this sandbox" className={classes.notice}>
      <Typography variant="caption">
        <strong>This is a sandbox.</strong> Gitea, Argo CD and the Kubernetes
        API are real. Crossplane, the operator, Rancher, Vault and AWS are
        simulated, and components are stand-ins.
      </Typography>
      <Typography variant="caption">
        To merge, sign in to <Link to={gitea.getString('url')}>Gitea</Link> as{' '}
        <code>{gitea.getString('login')}</code> with the password{' '}
        <code>{gitea.getString('password')}</code>.
      </Typography>
    </aside>
  );
}
