import {
  Sidebar,
  SidebarDivider,
  SidebarGroup,
  SidebarItem,
  SidebarSpace,
  SidebarSpacer,
} from '@backstage/core-components';
import { NotificationsSidebarItem } from '@backstage/plugin-notifications';
import { makeStyles } from '@material-ui/core/styles';
import AddCircleOutlineIcon from '@material-ui/icons/AddCircleOutline';
import CategoryIcon from '@material-ui/icons/Category';
import CloudQueueIcon from '@material-ui/icons/CloudQueue';
import DnsIcon from '@material-ui/icons/Dns';
import LibraryBooksIcon from '@material-ui/icons/LibraryBooks';
import MenuIcon from '@material-ui/icons/Menu';
import NotificationsIcon from '@material-ui/icons/Notifications';
import SettingsIcon from '@material-ui/icons/Settings';
import StorageIcon from '@material-ui/icons/Storage';
import { SandboxNotice } from './SandboxNotice';

const useStyles = makeStyles({
  '@global': {
    // Backstage cuts a label off well before the sidebar's edge,
    'nav a [class*="MuiTypography-subtitle2"]': { width: 140 },
    // and breaks the names in the catalog's table in mid-word.
    'td[class*="MuiTableCell-body"]': {
      wordBreak: 'normal',
      '& a': { whiteSpace: 'nowrap' },
    },
  },
});

export function Navigation(): JSX.Element {
  useStyles();
  return (
    <Sidebar>
      <SidebarSpacer />
      <SidebarGroup label="Menu" icon={<MenuIcon />}>
        <SidebarItem icon={StorageIcon} to="/clusters" text="Clusters" />
        <SidebarItem
          icon={AddCircleOutlineIcon}
          to="/create/templates/default/register-cluster"
          text="Register a cluster"
        />
        <SidebarItem
          icon={CloudQueueIcon}
          to="/create/templates/default/create-cluster"
          text="Create a cluster"
        />
        <SidebarItem
          icon={DnsIcon}
          to="/create/templates/default/create-rancher-cluster"
          text="Rancher only"
        />
        <SidebarDivider />
        <SidebarItem
          icon={LibraryBooksIcon}
          to="/create/templates"
          end
          text="All templates"
        />
        <SidebarItem
          icon={CategoryIcon}
          to="/catalog?filters[kind]=resource"
          text="Catalog"
        />
        <SidebarSpace />
        <SandboxNotice />
        <SidebarDivider />
        <NotificationsSidebarItem
          snackbarEnabled={false}
          titleCounterEnabled={false}
          // The stock counter is a focusable grid inside the link.
          renderItem={({ unreadCount, to }) => (
            <SidebarItem
              icon={NotificationsIcon}
              to={to}
              text="Notifications"
              hasNotifications={unreadCount > 0}
            />
          )}
        />
        <SidebarItem icon={SettingsIcon} to="/settings" text="Settings" />
      </SidebarGroup>
    </Sidebar>
  );
}
