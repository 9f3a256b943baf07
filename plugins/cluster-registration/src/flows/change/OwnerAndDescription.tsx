import {
  type ChangeSubject,
  DESCRIPTION_ANNOTATION,
  type Manifest,
  OWNER_ANNOTATION,
  ownerIn,
} from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';
import MenuItem from '@material-ui/core/MenuItem';
import TextField from '@material-ui/core/TextField';
import uniq from 'lodash/uniq';
import { useId } from 'react';
import { shortOwner } from '../../fleet/words';
import { Section } from '../../form/Section';

type OwnerAndDescriptionProps = {
  subject: ChangeSubject;
  /** With the edits so far. */
  manifest: Manifest;
  onAnnotate(key: string, value: string | undefined): void;
};

export function OwnerAndDescription({
  subject,
  manifest,
  onAnnotate,
}: OwnerAndDescriptionProps): JSX.Element {
  const id = useId();
  const owners = uniq([ownerIn(subject.manifest) ?? '', ...subject.owners]);
  const place = subject.ref.namespace ?? subject.ref.target;
  return (
    <Section
      title="Owner and description"
      help="Its name and namespace cannot change."
    >
      <TextField
        id={`${id}-owner`}
        label="Owner"
        variant="outlined"
        size="small"
        select
        value={ownerIn(manifest) ?? ''}
        onChange={event =>
          onAnnotate(OWNER_ANNOTATION, event.target.value || undefined)
        }
        helperText={
          owners.length === 1
            ? `No other team may use ${place}. The platform team can change that.`
            : `The teams that may use ${place}.`
        }
      >
        {owners.map(owner => (
          <MenuItem key={owner} value={owner}>
            {shortOwner(owner) || 'Nobody'}
          </MenuItem>
        ))}
      </TextField>
      <TextField
        id={`${id}-description`}
        label="Description"
        variant="outlined"
        size="small"
        multiline
        value={manifest.metadata.annotations?.[DESCRIPTION_ANNOTATION] ?? ''}
        onChange={event =>
          onAnnotate(DESCRIPTION_ANNOTATION, event.target.value || undefined)
        }
      />
    </Section>
  );
}
