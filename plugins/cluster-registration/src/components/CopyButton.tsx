import IconButton from '@material-ui/core/IconButton';
import Tooltip from '@material-ui/core/Tooltip';
import CheckIcon from '@material-ui/icons/Check';
import FileCopyOutlinedIcon from '@material-ui/icons/FileCopyOutlined';
import { useState } from 'react';
import useCopyToClipboard from 'react-use/esm/useCopyToClipboard';
import { useTranslation } from '../translation/useTranslation';

/** Quieter than Backstage's own, which is a primary button. */
export function CopyButton({
  text,
  label,
}: {
  text: string;
  label: string;
}): JSX.Element {
  const t = useTranslation();
  const [, copyBySelection] = useCopyToClipboard();
  const [copiedText, setCopiedText] = useState<string>();
  const copied = copiedText === text;
  async function copy(): Promise<void> {
    try {
      await window.navigator.clipboard.writeText(text);
    } catch {
      // All there is on plain HTTP, though it drops a final newline.
      copyBySelection(text);
    }
    setCopiedText(text);
  }
  const Icon = copied ? CheckIcon : FileCopyOutlinedIcon;
  return (
    <Tooltip title={t(copied ? 'copy.done' : 'copy.action')}>
      <IconButton
        aria-label={t('copy.label', { label })}
        style={{ padding: 7 }}
        onClick={copy}
        onBlur={() => setCopiedText(undefined)}
      >
        <Icon style={{ fontSize: 18 }} />
      </IconButton>
    </Tooltip>
  );
}
