import type { JsonObject } from '@backstage/types';
import { objectOf } from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';
import partition from 'lodash/partition';
import { arrangeFields, keysToAsk } from './arrangeFields';
import { Problem } from './FieldGroup';
import { type ContainerProps, fieldOf } from './fieldOf';
import { FoldedFields } from './FoldedFields';
import { FreeFormInput } from './FreeFormInput';
import { armsOf, isGroup, isOpen, neededKeys } from './shapes';
import { titleOf } from './titleOf';
import { UnionInput } from './UnionInput';

type ObjectFieldsProps = ContainerProps & {
  /** For an object with no heading to show its own error under. */
  showsProblem?: boolean;
  /** Folds the optional fields away, however few they are. */
  foldsRest?: boolean;
};

const FEW = 3;

function listing(titles: string[]): string {
  const more = titles.length - FEW - 1;
  return more > 1
    ? `${titles.slice(0, FEW + 1).join(', ')} and ${more} more`
    : titles.join(', ');
}

/** What an open object holds beside the fields that its schema names. */
function OtherFields(props: ContainerProps): JSX.Element {
  const field = fieldOf(props, true);
  const fields = Object.entries(objectOf(field.value));
  const [named, others] = partition(fields, ([key]) =>
    Object.hasOwn(props.schema.properties ?? {}, key),
  );
  const toValue = (entries: typeof named): JsonObject | undefined =>
    entries.length ? Object.fromEntries(entries) : undefined;
  return (
    <FreeFormInput
      schema={{ type: 'object' }}
      title="Other fields"
      required={false}
      locked={field.locked}
      fallback={undefined}
      value={toValue(others)}
      onChange={next =>
        field.onChange(toValue([...named, ...Object.entries(next ?? {})]))
      }
    />
  );
}

/** The inputs for the fields of an object. */
export function ObjectFields(props: ObjectFieldsProps): JSX.Element {
  const { schema, path, inputs, omit, showsProblem, foldsRest, Input } = props;
  const { properties = {} } = schema;
  const inputFor = (key: string): JSX.Element => (
    <Input
      key={key}
      {...{ inputs, omit, schema: properties[key], path: [...path, key] }}
      required={inputs.generic && neededKeys(schema).includes(key)}
      optional={inputs.generic && !schema.required?.includes(key)}
    />
  );
  const hasUnion = inputs.generic && armsOf(schema).length > 0;
  const problem = showsProblem && !hasUnion && (
    <Problem {...fieldOf(props, true)} />
  );
  if (!inputs.generic) {
    return (
      <>
        {keysToAsk(props).map(inputFor)}
        {problem}
      </>
    );
  }

  const [first, rest] = arrangeFields(props);
  const folds = foldsRest
    ? rest.length > 0
    : (hasUnion || first.length > 0) && rest.length > FEW;
  // The fields of a lone wrapper, such as `parameters`, say more than its name.
  const namesIn = (key: string): string[] => {
    const child = { ...props, schema: properties[key], path: [...path, key] };
    return schema.required?.includes(key) && isGroup(child.schema)
      ? keysToAsk(child).map(
          inner => child.schema.properties?.[inner].title ?? titleOf(inner),
        )
      : [child.schema.title ?? titleOf(key)];
  };
  return (
    <>
      {hasUnion && <UnionInput {...props} />}
      {first.map(inputFor)}
      {folds ? (
        <FoldedFields
          {...{ inputs, omit }}
          title="More settings"
          summary={listing(rest.flatMap(namesIn))}
          paths={rest.map(key => [...path, key])}
        >
          {rest.map(inputFor)}
        </FoldedFields>
      ) : (
        rest.map(inputFor)
      )}
      {isOpen(schema) && <OtherFields {...props} />}
      {problem}
    </>
  );
}
