import type { JsonArray } from '@backstage/types';
import Button from '@material-ui/core/Button';
import AddIcon from '@material-ui/icons/Add';
import isEmpty from 'lodash/isEmpty';
import { useRef } from 'react';
import { FieldGroup } from './FieldGroup';
import { type ContainerProps, fieldOf } from './fieldOf';
import { nestedInputs } from './nestedInputs';
import { Item } from './Item';
import { ObjectFields } from './ObjectFields';
import { blankOf, isGroup, mayBeEmpty } from './shapes';
import { SpecialValue } from './SpecialValue';

export function ListInput(props: ContainerProps): JSX.Element {
  const { schema, path, inputs, Input } = props;
  const field = fieldOf(props, true);
  const { title, value, fallback, locked, onChange } = field;
  const noun = schema.items?.title ?? `${title} item`;
  const lowerCase = noun.toLocaleLowerCase('en-US');
  const shown = value ?? fallback;
  const items: JsonArray = Array.isArray(shown) ? shown : [];
  const inside = nestedInputs(inputs, path, items, []);
  const full = items.length >= (schema.maxItems ?? Infinity);

  const addButton = useRef<HTMLButtonElement>(null);
  const remove = (index: number): void => {
    const left = items.filter((_, at) => at !== index);
    // Leaving it out would bring the default's items back.
    onChange(left.length || !isEmpty(fallback) ? left : undefined);
    // The button is disabled at the limit of items, until the next render.
    setTimeout(() => addButton.current?.focus());
  };

  return (
    <FieldGroup {...field} locked={items.length ? undefined : locked}>
      {items.map((_, index) => {
        const item = {
          schema: { ...schema.items, title: noun },
          path: [...path, index],
          inputs: inside,
        };
        return (
          <Item
            key={index}
            name={`${noun} ${index + 1}`}
            removeLabel={`Remove ${lowerCase} ${index + 1}`}
            compact={!inputs.generic}
            onRemove={locked ? undefined : () => remove(index)}
          >
            {isGroup(item.schema) ? (
              <ObjectFields {...item} Input={Input} showsProblem />
            ) : (
              <Input {...item} />
            )}
          </Item>
        );
      })}
      <div>
        <Button
          ref={addButton}
          size="small"
          color="primary"
          startIcon={<AddIcon />}
          disabled={full || Boolean(locked)}
          onClick={() => onChange([...items, blankOf(schema.items)])}
        >
          Add {lowerCase}
        </Button>
      </div>
      {field.required && mayBeEmpty(schema) && (
        <SpecialValue field={field} special={[]} label={`No ${lowerCase}s`} />
      )}
    </FieldGroup>
  );
}
