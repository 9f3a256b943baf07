import type { JsonObject } from '@backstage/types';
import {
  fieldsOfPatch,
  formatPath,
  patchOfFields,
  valueOfText,
} from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';
import TextField from '@material-ui/core/TextField';
import Autocomplete, {
  createFilterOptions,
} from '@material-ui/lab/Autocomplete';
import { useId, useState } from 'react';
import type { FieldChoice } from './fieldChoices';
import { type FieldEdit, FieldEditRow } from './FieldEditRow';

type FieldEditsProps = {
  choices: FieldChoice[];
  patch: JsonObject;
  onChange(patch: JsonObject): void;
};

const filterOptions = createFilterOptions<FieldChoice>({
  stringify: ({ group, title, segments }) =>
    `${group} ${title} ${segments.join('.')}`,
});

/** A link, or an earlier step, can bring any field. */
function editsOf(patch: JsonObject, choices: FieldChoice[]): FieldEdit[] {
  return fieldsOfPatch(patch).map(({ segments, value }) => {
    const path = formatPath(segments);
    const choice = choices.find(
      each =>
        formatPath(each.segments) ===
        (each.isMap ? formatPath(segments.slice(0, -1)) : path),
    );
    return {
      choice: choice ?? {
        segments,
        title: path,
        group: '',
        schema: {},
        isMap: false,
      },
      key: String(segments[segments.length - 1]),
      text:
        typeof value === 'string'
          ? value
          : (JSON.stringify(value ?? undefined) ?? ''),
      remove: value === null,
    };
  });
}

/** A row that is not filled in yet sets nothing. */
function patchOf(edits: FieldEdit[]): JsonObject {
  return patchOfFields(
    edits
      .filter(({ choice, key, text, remove }) =>
        choice.isMap ? key !== '' : remove || text !== '',
      )
      .map(({ choice: { segments, schema, isMap }, key, text, remove }) => ({
        segments: isMap ? [...segments, key] : segments,
        value: remove ? null : valueOfText(text, schema),
      })),
  );
}

/** The fields to set on every selected resource. The others stay as each has them. */
export function FieldEdits({
  choices,
  patch,
  onChange,
}: FieldEditsProps): JSX.Element {
  const [edits, setEdits] = useState(() => editsOf(patch, choices));
  const update = (next: FieldEdit[]): void => {
    setEdits(next);
    onChange(patchOf(next));
  };
  const add = (choice: FieldChoice): void => {
    const text =
      choice.schema.type === 'boolean' ? String(!choice.retired) : '';
    update([...edits, { choice, key: '', text, remove: false }]);
  };
  const used = edits.map(({ choice }) => formatPath(choice.segments));

  return (
    <>
      {edits.map((edit, index) => (
        <FieldEditRow
          key={index}
          edit={edit}
          onChange={next =>
            update(edits.flatMap(each => (each === edit ? (next ?? []) : each)))
          }
        />
      ))}
      <Autocomplete
        // A new one is empty again.
        key={edits.length}
        id={useId()}
        options={choices.filter(
          ({ hidden, isMap, segments }) =>
            !hidden && (isMap || !used.includes(formatPath(segments))),
        )}
        filterOptions={filterOptions}
        groupBy={({ group }) => group}
        getOptionLabel={({ title }) => title}
        autoHighlight
        onChange={(_, choice) => choice && add(choice)}
        renderInput={params => (
          <TextField
            {...params}
            label="Add a component or field"
            variant="outlined"
            size="small"
          />
        )}
      />
    </>
  );
}
