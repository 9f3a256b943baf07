import IconButton from '@material-ui/core/IconButton';
import Tooltip from '@material-ui/core/Tooltip';
import CheckIcon from '@material-ui/icons/Check';
import FileCopyOutlinedIcon from '@material-ui/icons/FileCopyOutlined';
import { useState } from 'react';
import useCopyToClipboard from 'react-use/esm/useCopyToClipboard';

/** Quieter than Backstage's own, which is a primary button. */
export function CopyButton({
  text,
  label,
}: {
  text: string;
  label: string;
}): JSX.Element {
  const [{ value }, copy] = useCopyToClipboard();
  const [pressed, setPressed] = useState(false);
  const copied = pressed && value === text;
  const Icon = copied ? CheckIcon : FileCopyOutlinedIcon;
  return (
    <Tooltip title={copied ? 'Copied' : 'Copy'}>
      <IconButton
        aria-label={`Copy ${label}`}
        style={{ padding: 7 }}
        onClick={() => {
          copy(text);
          setPressed(true);
        }}
        onBlur={() => setPressed(false)}
      >
        <Icon style={{ fontSize: 18 }} />
      </IconButton>
    </Tooltip>
  );
}
