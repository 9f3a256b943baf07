import Checkbox from '@material-ui/core/Checkbox';
import FormControlLabel from '@material-ui/core/FormControlLabel';
import LinearProgress from '@material-ui/core/LinearProgress';
import Typography from '@material-ui/core/Typography';
import xor from 'lodash/xor';
import { Notice } from '../../../components/Notice';
import { Section } from '../../../form/Section';
import type { FieldProps } from '../../../form/types';
import { useClearedWith } from '../../../form/useClearedWith';
import { useUnmanaged } from './useUnmanaged';

export function ImportNamesField(props: FieldProps<string[]>): JSX.Element {
  const { targets, target, error } = useUnmanaged(props);
  const chosen = props.formData ?? [];
  useClearedWith(target?.id, {
    isBlank: chosen.length === 0,
    clear: () => props.onChange([]),
  });
  const problem = error?.message ?? target?.problem;
  if (problem) {
    return (
      <Notice
        severity="error"
        title="Unmanaged clusters could not be looked for."
        detail={problem}
      />
    );
  }
  if (!targets) {
    return <LinearProgress aria-label="Looking for unmanaged clusters" />;
  }
  if (!target) {
    return (
      <Notice
        severity="warning"
        title="Only a privileged team may import. Ask the platform team to import your clusters for you."
      />
    );
  }

  const { clusters } = target;
  const rows = [
    ...clusters.map(({ name, files, handOver, refusal }) => ({
      name,
      possible: Boolean(handOver),
      note:
        refusal ??
        (files.map(({ path }) => path).join(', ') || 'Not found in Git'),
    })),
    // A link can name a cluster that has been imported since.
    ...chosen
      .filter(name => !clusters.some(cluster => cluster.name === name))
      .map(name => ({
        name,
        possible: false,
        note: 'Not among the unmanaged clusters',
      })),
  ];
  if (rows.length === 0) {
    return <Notice severity="success" title="There is no unmanaged cluster." />;
  }
  return (
    <Section
      title="Clusters"
      help="Raw ClusterbookClusters in Git and in the operator’s cluster. They stay registered throughout."
    >
      {rows.map(({ name, possible, note }) => (
        <FormControlLabel
          key={name}
          disabled={!possible && !chosen.includes(name)}
          control={
            <Checkbox
              color="primary"
              checked={chosen.includes(name)}
              onChange={() => props.onChange(xor(chosen, [name]))}
            />
          }
          label={
            <>
              {name}
              <Typography
                component="span"
                display="block"
                variant="body2"
                color="textSecondary"
              >
                {note}
              </Typography>
            </>
          }
        />
      ))}
    </Section>
  );
}
