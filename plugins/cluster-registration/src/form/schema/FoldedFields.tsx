import {
  type PathSegments,
  formatPath,
  isWithin,
  parsePath,
} from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';
import type { ReactNode } from 'react';
import { Fold } from '../Fold';
import type { SchemaFieldProps } from './fieldOf';
import { getAt, setAt } from './setAt';

type FoldedFieldsProps = Pick<SchemaFieldProps, 'inputs' | 'omit'> & {
  title: string;
  summary: string;
  /** The fields inside. */
  paths: PathSegments[];
  children: ReactNode;
};

/** Renders nothing of its fields until it is opened, as it is for a value or an error among them. */
export function FoldedFields(props: FoldedFieldsProps): JSX.Element {
  const { title, summary, paths, inputs, omit = [], children } = props;
  const here = omit.reduce(
    (spec, path) => setAt(spec, parsePath(path), undefined),
    inputs.spec,
  );
  const hasProblem = inputs.findings.some(
    ({ severity, path }) =>
      severity === 'error' &&
      paths.some(each => isWithin(path, formatPath(['spec', ...each]))) &&
      !omit.some(each => isWithin(path, `spec.${each}`)),
  );
  return (
    <div role="group" aria-label={title}>
      <Fold
        lazy
        {...{ title, summary, hasProblem }}
        startsOpen={paths.some(path => getAt(here, path) !== undefined)}
      >
        {children}
      </Fold>
    </div>
  );
}
