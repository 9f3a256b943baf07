import type { JsonObject } from '@backstage/types';
import {
  type ClusterClass,
  type Schema,
  type Topology,
  applyMergePatch,
  findClusterClass,
  variablesSchema,
} from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';
import Box from '@material-ui/core/Box';
import mapValues from 'lodash/mapValues';
import partition from 'lodash/partition';
import unionBy from 'lodash/unionBy';
import { useId, useMemo, useRef } from 'react';
import { Notice } from '../../components/Notice';
import { Option, Options } from '../../form/Option';
import { ProfileEditor } from '../../form/profile/ProfileEditor';
import { setAt } from '../../form/schema/setAt';
import { Section } from '../../form/Section';
import type { SpecEditorProps } from '../../form/types';
import { withSchema } from '../../form/withSchema';
import { VariablesEditor } from './VariablesEditor';

/** Turns the version and the workers' classes into choices, where the class lists them. */
function narrowed(schema: Schema, { spec }: ClusterClass): Schema {
  const workers = mapValues(spec?.workers, (classes = []) => ({
    items: { properties: { class: { enum: classes.map(each => each.class) } } },
  }));
  const topology = {
    properties: {
      version: { enum: spec?.kubernetesVersions },
      workers: { properties: workers },
    },
  };
  return applyMergePatch(schema as JsonObject, {
    properties: { spec: { properties: { topology } } },
  }) as Schema;
}

/** The editor for a Cluster API cluster: a class, what that class asks for, and then the rest. */
export function TopologyEditor(props: SpecEditorProps): JSX.Element {
  const { spec, draft, context, onChange } = props;
  const group = useId();
  const { namespace } = draft.ref;
  const topology = (spec.topology ?? {}) as Topology;
  const classes = (context.related ?? []) as ClusterClass[];
  const chosen = findClusterClass(topology, namespace, context.related ?? []);
  const inner = useMemo(
    () =>
      chosen
        ? withSchema(context, narrowed(context.profile.schema, chosen))
        : context,
    [context, chosen],
  );

  // They come back with a class that has them.
  const dropped = useRef<NonNullable<Topology['variables']>>([]);
  const choose = (next: ClusterClass): void => {
    const { name, namespace: its } = next.metadata;
    // A variable that the new class lacks would stay in the file, out of sight.
    const { properties = {} } = variablesSchema(next);
    const [variables, others] = partition(
      unionBy(topology.variables, dropped.current, 'name'),
      each => Object.hasOwn(properties, each.name),
    );
    dropped.current = others;
    const classed = setAt(spec, ['topology', 'classRef'], {
      name,
      ...(its !== namespace && { namespace: its }),
    });
    onChange(
      setAt(
        classed,
        ['topology', 'variables'],
        variables.length ? variables : undefined,
      ),
    );
  };
  return (
    <Box display="grid" gridGap={24} gridTemplateColumns="minmax(0, 1fr)">
      <Section
        title="Class"
        help="The platform team's blueprint for the cluster."
      >
        {classes.length === 0 && (
          <Notice
            severity="warning"
            title={
              context.related
                ? 'There is no ClusterClass that you can use. Ask the platform team.'
                : 'The ClusterClasses cannot be read at the moment.'
            }
          />
        )}
        <Options>
          {classes.map(each => (
            <Option
              key={`${each.metadata.namespace}/${each.metadata.name}`}
              group={group}
              title={each.metadata.name}
              description={`From the namespace ${each.metadata.namespace}.`}
              checked={each === chosen}
              onChange={() => choose(each)}
            />
          ))}
        </Options>
      </Section>
      {chosen && <VariablesEditor {...props} clusterClass={chosen} />}
      {topology.classRef && (
        <Section title="Cluster">
          <ProfileEditor {...props} context={inner} />
        </Section>
      )}
    </Box>
  );
}

TopologyEditor.placesComponents = true;
