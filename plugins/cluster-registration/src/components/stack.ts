import type { CSSProperties } from '@material-ui/core/styles/withStyles';

/** Styles for one column. Unlike `auto`, its minimum of 0 keeps wide content from stretching the page. */
export function stack(gap: number): CSSProperties {
  return { display: 'grid', gap, gridTemplateColumns: 'minmax(0, 1fr)' };
}
