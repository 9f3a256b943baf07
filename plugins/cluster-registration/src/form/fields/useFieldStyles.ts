import { makeStyles } from '@material-ui/core/styles';

export const useFieldStyles = makeStyles({
  field: { maxWidth: 640, overflowWrap: 'anywhere' },
});
