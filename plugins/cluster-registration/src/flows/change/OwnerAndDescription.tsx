import {
  type ChangeSubject,
  DESCRIPTION_ANNOTATION,
  type Manifest,
  OWNER_ANNOTATION,
  ownerIn,
} from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';
import uniq from 'lodash/uniq';
import { TextInput } from '../../components/TextInput';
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
  const owners = uniq([ownerIn(subject.manifest) ?? '', ...subject.owners]);
  const place = subject.ref.namespace ?? subject.ref.target;
  return (
    <Section
      title="Owner and description"
      help="Its name and namespace cannot change."
    >
      <TextInput
        label="Owner"
        options={owners.map(value => ({
          value,
          label: shortOwner(value) || 'Nobody',
        }))}
        value={ownerIn(manifest) ?? ''}
        onChange={text => onAnnotate(OWNER_ANNOTATION, text || undefined)}
        helperText={
          owners.length === 1
            ? `No other team may use ${place}. The platform team can change that.`
            : `The teams that may use ${place}.`
        }
      />
      <TextInput
        label="Description"
        multiline
        value={manifest.metadata.annotations?.[DESCRIPTION_ANNOTATION] ?? ''}
        onChange={text => onAnnotate(DESCRIPTION_ANNOTATION, text || undefined)}
      />
    </Section>
  );
}
