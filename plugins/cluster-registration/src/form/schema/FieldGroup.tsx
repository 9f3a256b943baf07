import FormHelperText from '@material-ui/core/FormHelperText';
import type { ReactNode } from 'react';
import { Section } from '../Section';
import type { Field } from './fieldOf';

export function Problem({ problem }: Pick<Field, 'problem'>): JSX.Element {
  return <>{problem && <FormHelperText error>{problem}</FormHelperText>}</>;
}

/** The heading and the notes around a field that takes several inputs. */
export function FieldGroup({
  title,
  help,
  problem,
  locked,
  children,
}: Pick<Field, 'title' | 'help' | 'problem' | 'locked'> & {
  children: ReactNode;
}): JSX.Element {
  return (
    <Section minor title={title} help={help}>
      {children}
      {locked && <FormHelperText>{locked}</FormHelperText>}
      <Problem problem={problem} />
    </Section>
  );
}
