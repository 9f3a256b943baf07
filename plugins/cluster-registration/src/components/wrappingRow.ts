import type { CSSProperties } from '@material-ui/core/styles/withStyles';

export function wrappingRow(gap: number): CSSProperties {
  return { alignItems: 'center', display: 'flex', flexWrap: 'wrap', gap };
}
