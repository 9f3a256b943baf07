import {
  type Schema,
  crossplaneFields,
  formatPath,
  isWithin,
  parsePath,
  schemaAt,
} from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';
import { makeStyles } from '@material-ui/core/styles';
import { type ReactNode, useEffect, useRef, useState } from 'react';
import { stack } from '../../components/stack';
import type { SchemaProps, SpecInputs } from '../types';
import { genericInputs } from './genericInputs';
import { ObjectFields } from './ObjectFields';
import { SchemaField } from './SchemaField';
import { isGroup, neededKeys } from './shapes';
import { titleOutOfPlace } from './titleOf';

const useStyles = makeStyles(theme => ({
  root: {
    ...stack(theme.spacing(2.5)),
    overflowWrap: 'anywhere',
    // Groups nest, and each must show where it ends.
    '& fieldset:not([aria-hidden]) > div:last-child': {
      borderLeft: `2px solid ${theme.palette.divider}`,
      gap: theme.spacing(2),
      padding: theme.spacing(0.5, 0, 0, 2),
    },
  },
}));

type SchemaEditorProps = SchemaProps & {
  /** Paths below `spec` to ask for first, in this order. */
  lead?: string[];
  inherited?: SpecInputs['inherited'];
  /** Shown after the leading fields. */
  children?: ReactNode;
};

function isNeeded(schema: Schema, path: string): boolean {
  return parsePath(path).every((key, depth, all) =>
    neededKeys(schemaAt(schema, all.slice(0, depth)) ?? {}).includes(
      String(key),
    ),
  );
}

/** The editor for any schema: what leads and what is required, with the rest folded away. */
export function SchemaEditor(props: SchemaEditorProps): JSX.Element {
  const { context, inherited, children } = props;
  const classes = useStyles();
  const root = useRef<HTMLDivElement>(null);
  const [submitted, setSubmitted] = useState(Boolean(props.previous));
  useEffect(() => {
    const form = root.current?.closest('form');
    const note = (): void => setSubmitted(true);
    form?.addEventListener('submit', note);
    return () => form?.removeEventListener('submit', note);
  }, []);

  const inputs = { ...genericInputs(props, submitted), inherited };
  const schema = inputs.specSchema;
  const lead = (props.lead ?? [])
    .map(path => formatPath(parsePath(path)))
    .filter(path => schemaAt(schema, parsePath(path)));
  const omit = [...crossplaneFields(context.profile.schema), ...lead];
  return (
    <div ref={root} className={classes.root} data-schema-editor>
      {lead.map(path => (
        <SchemaField
          key={path}
          schema={{
            title: titleOutOfPlace(parsePath(path)),
            ...schemaAt(schema, parsePath(path)),
          }}
          path={parsePath(path)}
          inputs={inputs}
          omit={omit.filter(other => !isWithin(path, other))}
          required={isNeeded(schema, path)}
        />
      ))}
      {children}
      {isGroup(schema) ? (
        <ObjectFields
          {...{ schema, inputs, omit }}
          path={[]}
          Input={SchemaField}
          foldsRest={lead.length > 0}
          showsProblem
        />
      ) : (
        <SchemaField
          schema={{ type: 'object', ...schema, title: 'Settings' }}
          path={[]}
          inputs={inputs}
        />
      )}
    </div>
  );
}
