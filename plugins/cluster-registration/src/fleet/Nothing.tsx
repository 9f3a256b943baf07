import { makeStyles } from '@material-ui/core/styles';
import Typography from '@material-ui/core/Typography';

const useStyles = makeStyles(theme => ({
  nothing: {
    display: 'grid',
    gap: theme.spacing(1),
    justifyItems: 'center',
    padding: theme.spacing(8, 2),
    textAlign: 'center',
  },
}));

/** Stands where a table would be. */
export function Nothing({
  title,
  text,
}: {
  title?: string;
  text: string;
}): JSX.Element {
  return (
    <div className={useStyles().nothing}>
      {title && (
        <Typography variant="h6" component="p">
          {title}
        </Typography>
      )}
      <Typography color="textSecondary">{text}</Typography>
    </div>
  );
}
