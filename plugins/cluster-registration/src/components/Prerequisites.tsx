import type { Prerequisite } from '@cluster-registration/backstage-plugin-cluster-registration-common';
import Box from '@material-ui/core/Box';
import Typography from '@material-ui/core/Typography';
import { useTranslation } from '../translation/useTranslation';
import { Code } from './Code';

export function Prerequisites({
  items,
}: {
  items: Prerequisite[];
}): JSX.Element {
  const t = useTranslation();
  return (
    <>
      {items.map(({ id, title, text, command }) => (
        <Box
          key={id}
          display="grid"
          gridGap={8}
          gridTemplateColumns="minmax(0, 1fr)"
        >
          <Typography variant="body2">
            <strong>{title}.</strong> {text}
          </Typography>
          {command && <Code text={command} label={t('copy.command')} wrap />}
        </Box>
      ))}
    </>
  );
}
