import {
  type SecretMetadata,
  readYaml,
  secretMetadataIn,
} from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';
import Chip from '@material-ui/core/Chip';
import TextField from '@material-ui/core/TextField';
import uniqBy from 'lodash/uniqBy';
import { useId, useState } from 'react';
import { Code } from '../../../components/Code';
import { Fold } from '../../../form/Fold';
import type { FieldProps } from '../../../form/types';
import { useFieldValue } from '../../../form/useFieldValue';
import { toImportRequest } from './toImportRequest';

/** What is pasted never becomes a value of the form, so a Secret's data cannot leave the browser. */
export function ImportSecretsField({
  formData: secrets = [],
  formContext,
  onChange,
}: FieldProps<SecretMetadata[]>): JSX.Element {
  const id = useId();
  const [problem, setProblem] = useState<string>();
  const wanted = toImportRequest(formContext?.formData).names.map(
    name => `cluster-${name}`,
  );

  const needed = secrets.filter(({ name }) => wanted.includes(name));
  useFieldValue({ formData: secrets, onChange }, needed);

  function take(text: string): void {
    const found = readYaml(text)
      .documents.flatMap(({ value }) => secretMetadataIn(value))
      .filter(({ name }) => wanted.includes(name));
    setProblem(
      found.length
        ? undefined
        : `That holds no Secret named ${wanted.join(' or ')}.`,
    );
    if (found.length) {
      onChange(uniqBy([...found, ...secrets], 'name'));
    }
  }

  return (
    <Fold
      title="Older labels"
      summary={`${needed.length} of ${wanted.length} Argo CD Secrets checked. They may hold labels that the raw resources no longer have.`}
    >
      <Code
        label="the command"
        wrap
        text={`kubectl get secret -n argocd -l argocd.argoproj.io/secret-type=cluster -o jsonpath='{range .items[*]}---{"\\n"}{.metadata}{"\\n"}{end}'`}
      />
      <TextField
        id={id}
        label="Paste its output"
        variant="outlined"
        multiline
        value=""
        onChange={event => take(event.target.value)}
        error={Boolean(problem)}
        helperText={
          problem ??
          'Only names, labels and annotations are kept. A Secret’s data is never sent.'
        }
      />
      {secrets.length > 0 && (
        <div>
          {secrets.map(secret => (
            <Chip
              key={secret.name}
              label={secret.name}
              onDelete={() => onChange(secrets.filter(each => each !== secret))}
            />
          ))}
        </div>
      )}
    </Fold>
  );
}
