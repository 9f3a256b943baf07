import {
  Sidebar,
  SidebarDivider,
  SidebarGroup,
  SidebarItem,
  SidebarSpace,
  SidebarSpacer,
} from '@backstage/core-components';
import AddCircleOutlineIcon from '@material-ui/icons/AddCircleOutline';
import MenuIcon from '@material-ui/icons/Menu';
import SettingsIcon from '@material-ui/icons/Settings';
import StorageIcon from '@material-ui/icons/Storage';
import { SandboxNotice } from './SandboxNotice';

export function Navigation(): JSX.Element {
  return (
    <Sidebar>
      <SidebarSpacer />
      <SidebarGroup label="Menu" icon={<MenuIcon />}>
        <SidebarItem
          icon={StorageIcon}
          to="/catalog?filters[kind]=resource"
          text="Clusters"
        />
        <SidebarItem
          icon={AddCircleOutlineIcon}
          to="/create/templates/default/register-cluster"
          text="Register a cluster"
        />
        <SidebarSpace />
        <SandboxNotice />
        <SidebarDivider />
        <SidebarItem icon={SettingsIcon} to="/settings" text="Settings" />
      </SidebarGroup>
    </Sidebar>
  );
}
