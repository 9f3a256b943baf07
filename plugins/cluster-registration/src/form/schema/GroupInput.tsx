import { formatPath } from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';
import { FieldGroup, Problem } from './FieldGroup';
import { type ContainerProps, fieldOf } from './fieldOf';
import { FoldedFields } from './FoldedFields';
import { ObjectFields } from './ObjectFields';
import { armsOf, mayBeEmpty } from './shapes';
import { SpecialValue } from './SpecialValue';

/** An object with named fields: under a heading, or folded away while nobody needs it. */
export function GroupInput(props: ContainerProps): JSX.Element {
  const { schema, path, inputs, omit = [], optional } = props;
  const field = fieldOf(props, true);
  const { title, help = '', fallback, required } = field;
  const fields = <ObjectFields {...props} />;
  if (!inputs.generic) {
    return (
      <FieldGroup {...field} locked={undefined}>
        {fields}
      </FieldGroup>
    );
  }

  const keys = Object.keys(schema.properties ?? {});
  const inUnion = armsOf(schema).flat();
  // The choice itself has the title, the help and the error.
  if (inUnion.length > 0 && inUnion.length === keys.length && !optional) {
    return fields;
  }
  const askedAbove = omit.some(each => each.startsWith(`${formatPath(path)}.`));
  const emptyCounts =
    mayBeEmpty(schema) &&
    fallback === undefined &&
    !askedAbove &&
    (optional || required);
  const empty = emptyCounts && (
    <SpecialValue
      field={field}
      special={{}}
      label={
        keys.length ? `Include ${title} with nothing set` : `Include ${title}`
      }
    />
  );
  const problem = inUnion.length ? undefined : field.problem;
  return optional && keys.length > 0 ? (
    <FoldedFields
      {...{ title, inputs, omit }}
      summary={help.split(/(?<=\.) /)[0]}
      paths={[path]}
    >
      {fields}
      {empty}
      <Problem problem={problem} />
    </FoldedFields>
  ) : (
    <FieldGroup {...{ title, help, problem }}>
      {fields}
      {empty}
    </FieldGroup>
  );
}
