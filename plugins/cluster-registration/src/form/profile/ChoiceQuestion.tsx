import {
  type Choice,
  parsePath,
  schemaAt,
} from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';
import FormHelperText from '@material-ui/core/FormHelperText';
import { useId } from 'react';
import { Option, Options } from '../Option';
import { SchemaField } from '../schema/SchemaField';
import { specInputs } from '../schema/specInputs';
import { Section } from '../Section';
import type { SpecEditorProps } from '../types';
import { useSetAside } from '../schema/useSetAside';
import { choose, chosenIn } from './choices';
import { belowSpec, segmentsBelowSpec } from './specFields';

export function ChoiceQuestion({
  choice,
  ...editor
}: SpecEditorProps & { choice: Choice }): JSX.Element {
  const { spec, onChange, context, locked } = editor;
  const { schema } = context.profile;
  const group = useId();
  const chosen = chosenIn(spec, choice);
  const all = choice.options.flatMap(({ fields = [] }) =>
    fields.map(belowSpec),
  );
  const lock = all.map(path => locked?.[path]).find(Boolean);
  const withSetAside = useSetAside();
  const pick = (option: Choice['options'][number]): void =>
    onChange(
      withSetAside(spec, choose(spec, choice, option, schema), {
        all,
        wanted: option.fields?.map(belowSpec) ?? [],
      }),
    );
  const inputs = specInputs({
    ...editor,
    // Clearing a field must not change the answer.
    onChange: next =>
      onChange(chosen ? choose(next, choice, chosen, schema) : next),
  });
  return (
    <Section title={choice.title} help={choice.description}>
      <Options>
        {(lock && chosen ? [chosen] : choice.options).map(option => (
          <Option
            key={option.title}
            group={group}
            title={option.title}
            description={option.description}
            checked={option === chosen}
            onChange={() => pick(option)}
          />
        ))}
      </Options>
      {lock && !chosen?.fields && <FormHelperText>{lock}</FormHelperText>}
      {chosen?.fields?.map(path => (
        <SchemaField
          key={path}
          schema={schemaAt(schema, parsePath(path)) ?? {}}
          path={segmentsBelowSpec(path)}
          inputs={inputs}
        />
      ))}
    </Section>
  );
}
