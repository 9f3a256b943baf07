import {
  type ImpactLine,
  type Impacted,
  describeImpact,
} from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';
import { makeStyles } from '@material-ui/core/styles';
import Typography from '@material-ui/core/Typography';
import { Fold } from './Fold';
import { Section } from './Section';

const MOST_SHOWN = 8;

const useStyles = makeStyles(theme => ({
  list: {
    margin: 0,
    overflowWrap: 'anywhere',
    paddingLeft: theme.spacing(2.5),
    '& [data-about=removed]': { fontWeight: 600 },
  },
}));

function Lines({ lines }: { lines: ImpactLine[] }): JSX.Element {
  return (
    <ul className={useStyles().list}>
      {lines.map(({ about, text }) => (
        <Typography
          key={text}
          component="li"
          variant="body2"
          data-about={about}
        >
          {text}
        </Typography>
      ))}
    </ul>
  );
}

/** What Argo CD will create and remove. A removal is never folded away. */
export function Applications({
  items,
}: {
  items: Impacted[];
}): JSX.Element | null {
  const lines = describeImpact(items);
  const folded = lines
    .slice(MOST_SHOWN)
    .filter(({ about }) => about === 'created' || about === 'updated');
  return lines.length === 0 ? null : (
    <Section title="What Argo CD will do">
      <Lines lines={lines.filter(line => !folded.includes(line))} />
      {folded.length > 0 && (
        <Fold
          title="More"
          summary={`${folded.length} that are created or kept`}
        >
          <Lines lines={folded} />
        </Fold>
      )}
    </Section>
  );
}
