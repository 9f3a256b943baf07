import type { ReactNode } from 'react';
import type { SpecEditorProps, SpecInputs } from '../types';
import { SchemaFields } from './SchemaField';
import { specInputs } from './specInputs';

export type SchemaEditorProps = SpecEditorProps & {
  /** Paths below `spec` to ask for first, in this order. */
  lead?: string[];
  inherited?: SpecInputs['inherited'];
  /** Shown after the leading fields. */
  children?: ReactNode;
};

/** The editor for a profile that brings none: its schema, field by field. */
export function SchemaEditor(props: SchemaEditorProps): JSX.Element {
  return (
    <>
      {props.children}
      <SchemaFields
        schema={props.context.profile.schema.properties?.spec ?? {}}
        path={[]}
        inputs={{ ...specInputs(props), inherited: props.inherited }}
      />
    </>
  );
}
