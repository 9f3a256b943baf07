import { useTheme } from '@material-ui/core/styles';
import type SvgIcon from '@material-ui/core/SvgIcon';

export type Look = {
  Icon: typeof SvgIcon;
  tone?: 'info' | 'success' | 'error' | 'warning';
};

/** Grey without a tone, or if muted: what is not known, or may be old, must not look healthy. */
export function useLookColor({ tone }: Look, muted?: boolean): string {
  const { palette } = useTheme();
  return tone && !muted ? palette[tone].main : palette.text.secondary;
}
