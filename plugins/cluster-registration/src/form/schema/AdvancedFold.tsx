import type { Finding } from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';
import { firstErrorAt } from '../findingText';
import { Fold } from '../Fold';
import type { SpecInputs } from '../types';
import { SchemaFields } from './SchemaField';

type AdvancedFoldProps = {
  summary: string;
  inputs: SpecInputs;
  /** Paths below `spec` that the editor asks for itself. */
  omit: string[];
  /** An error among these holds the fold open, unless it is at an omitted path. */
  findings: Finding[];
};

/** The rest of a spec, below an editor's own questions. */
export function AdvancedFold({
  summary,
  findings,
  inputs,
  omit,
}: AdvancedFoldProps): JSX.Element {
  const inside = findings.filter(
    finding => !omit.some(path => firstErrorAt([finding], `spec.${path}`)),
  );
  return (
    <Fold
      title="Advanced"
      summary={summary}
      hasProblem={Boolean(firstErrorAt(inside, 'spec'))}
    >
      <SchemaFields
        {...{ inputs, omit }}
        schema={inputs.specSchema}
        path={[]}
      />
    </Fold>
  );
}
