import { Option, Options } from '../Option';
import { Section } from '../Section';
import type { FieldProps } from '../types';
import { useForm } from '../useForm';

export function PresetField(props: FieldProps<string>): JSX.Element | null {
  const presets = useForm(props).context?.profile.presets ?? [];
  if (presets.length === 0) {
    return null;
  }
  const blank = {
    id: undefined,
    title: 'No preset',
    description: 'Choose everything yourself.',
  };
  return (
    <Section
      title="Start from"
      help="A preset replaces the ticks below and the fields that it sets. Your other answers stay."
    >
      <Options>
        {[blank, ...presets].map(({ id, title, description }) => (
          <Option
            key={id ?? ''}
            group={props.idSchema.$id}
            title={title}
            description={description}
            checked={id === props.formData}
            onChange={() => props.onChange(id)}
          />
        ))}
      </Options>
    </Section>
  );
}
