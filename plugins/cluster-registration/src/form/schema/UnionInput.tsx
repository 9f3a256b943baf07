import {
  formatPath,
  objectOf,
} from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';
import { useState } from 'react';
import { useSetAside } from './useSetAside';
import { type ContainerProps, fieldOf, lockAt } from './fieldOf';
import { nestedInputs } from './nestedInputs';
import { SelectInput } from './SelectInput';
import { armsOf, blankOf, isGroup } from './shapes';
import { titleOf } from './titleOf';

/** Chooses among fields that exclude each other, and asks for the chosen one only. */
export function UnionInput(props: ContainerProps): JSX.Element {
  const { schema, path, inputs, omit, Input } = props;
  const { properties = {} } = schema;
  const field = fieldOf(props, true);
  const shown = field.value ?? field.fallback;
  const object = objectOf(shown);
  const arms = armsOf(schema);

  // Only an object can be chosen and still be empty, so other choices are kept here.
  const [picked, setPicked] = useState<number>();
  const present = arms.findIndex(arm =>
    arm.some(key => Object.hasOwn(object, key)),
  );
  const chosen = present < 0 ? picked : present;
  const keysOf = (index?: number): string[] => arms[index ?? -1] ?? [];
  const withSetAside = useSetAside();
  const pathOf = (key: string): string => formatPath([key]);
  const choose = (index?: number): void => {
    const entries = [
      ...Object.entries(object).filter(([key]) => !arms.flat().includes(key)),
      ...keysOf(index)
        .filter(key => properties[key].type === 'object')
        .map(key => [key, {}]),
    ];
    setPicked(index);
    const next = withSetAside(object, Object.fromEntries(entries), {
      all: arms.flat().map(pathOf),
      wanted: keysOf(index).map(pathOf),
    });
    field.onChange(Object.keys(next).length ? next : undefined);
  };

  const paths = keysOf(chosen).map(key => [...path, key]);
  const locked = paths
    .map(at => lockAt(inputs, at) ?? inputs.kept?.[formatPath(at)])
    .find(Boolean);
  const inside =
    field.value === undefined && shown
      ? nestedInputs(inputs, path, object, {})
      : inputs;
  return (
    <>
      <SelectInput
        {...field}
        title={field.title || 'Kind'}
        locked={field.locked ?? locked}
        options={[...arms.keys()]}
        nameOf={index =>
          keysOf(Number(index))
            .map(key => properties[key].title ?? titleOf(key))
            .join(' and ')
        }
        value={chosen}
        fallback={undefined}
        onChange={index => choose(index as number | undefined)}
      />
      {keysOf(chosen).map(key => {
        const [arm, at] = [properties[key], [...path, key]];
        return (
          <Input
            key={key}
            required={!isGroup(arm)}
            {...{ omit, schema: arm, path: at }}
            inputs={
              isGroup(arm)
                ? nestedInputs(inside, at, object[key] ?? {}, blankOf(arm))
                : inside
            }
          />
        );
      })}
    </>
  );
}
