import type { ReadFailure } from '@cluster-registration/backstage-plugin-cluster-registration-common';
import CloudOffIcon from '@material-ui/icons/CloudOff';
import ExtensionIcon from '@material-ui/icons/Extension';
import LockIcon from '@material-ui/icons/Lock';
import VpnKeyIcon from '@material-ui/icons/VpnKey';
import { Notice, type NoticeProps } from '../components/Notice';

const NOTICES: Record<ReadFailure['reason'], NoticeProps> = {
  forbidden: {
    severity: 'warning',
    icon: <LockIcon fontSize="inherit" />,
    title: 'Access denied',
    children:
      'You, or the portal’s account, may not read the live status. Ask the platform team for access.',
  },
  unauthenticated: {
    severity: 'error',
    icon: <VpnKeyIcon fontSize="inherit" />,
    title: 'Credentials rejected',
    children:
      'Sign in again. If that does not help, the portal’s token for the management cluster has expired.',
  },
  'not-installed': {
    severity: 'error',
    icon: <ExtensionIcon fontSize="inherit" />,
    title: 'The API is not installed',
    children:
      'The management cluster does not know this kind of resource. The platform team has to install it.',
  },
  'unknown-cluster': {
    severity: 'error',
    title: 'The management cluster is not configured',
    children:
      'The portal’s Kubernetes plugin has no cluster of the name that the target gives. Tell the platform team.',
  },
  unreachable: {
    severity: 'error',
    icon: <CloudOffIcon fontSize="inherit" />,
    title: 'The management cluster cannot be reached',
    children: 'This card keeps trying, and recovers by itself.',
  },
};

export function ReadFailureNotice({
  failure,
}: {
  failure: ReadFailure;
}): JSX.Element {
  return <Notice {...NOTICES[failure.reason]} detail={failure.message} />;
}
