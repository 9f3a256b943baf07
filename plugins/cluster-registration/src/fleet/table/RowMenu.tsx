import { Link } from '@backstage/core-components';
import {
  type FleetRow,
  formatResourceRef,
} from '@cluster-registration/backstage-plugin-cluster-registration-common';
import IconButton from '@material-ui/core/IconButton';
import Menu from '@material-ui/core/Menu';
import MenuItem from '@material-ui/core/MenuItem';
import MoreVertIcon from '@material-ui/icons/MoreVert';
import { useState } from 'react';
import { useTemplateLink } from '../../components/useTemplateLink';
import { useTranslation } from '../../translation/useTranslation';

function Actions({
  row: { ref, may, file },
  anchor,
  onClose,
}: {
  row: FleetRow;
  anchor: Element;
  onClose(): void;
}): JSX.Element {
  const t = useTranslation();
  const link = useTemplateLink();
  const resource = formatResourceRef(ref);
  const actions = [
    [
      t('fleet.row.change'),
      may.change && link?.('change-cluster', { resources: [resource] }),
    ],
    [
      t('fleet.row.decommission'),
      may.decommission && link?.('decommission-cluster', { resource }),
    ],
    [t('fleet.row.file'), file?.url],
  ] as const;
  return (
    <Menu open anchorEl={anchor} onClose={onClose}>
      {actions.map(
        ([text, to]) =>
          to && (
            <MenuItem
              key={text}
              component={Link}
              to={to}
              color="inherit"
              underline="none"
              onClick={onClose}
            >
              {text}
            </MenuItem>
          ),
      )}
    </Menu>
  );
}

/** Every action needs a file in Git. */
export function RowMenu({ row }: { row: FleetRow }): JSX.Element | null {
  const t = useTranslation();
  const [anchor, setAnchor] = useState<Element>();
  return row.file ? (
    <>
      <IconButton
        size="small"
        aria-haspopup="menu"
        aria-label={t('fleet.row.actions', { name: row.ref.name })}
        onClick={event => setAnchor(event.currentTarget)}
      >
        <MoreVertIcon />
      </IconButton>
      {anchor && (
        <Actions
          row={row}
          anchor={anchor}
          onClose={() => setAnchor(undefined)}
        />
      )}
    </>
  ) : null;
}
