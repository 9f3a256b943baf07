import {
  type PlatformComponent,
  componentsOn,
  someNames,
  switchComponent,
} from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';
import Typography from '@material-ui/core/Typography';
import Alert from '@material-ui/lab/Alert';
import groupBy from 'lodash/groupBy';
import { memo, useCallback, useRef, useState } from 'react';
import { TextInput } from '../../components/TextInput';
import { matchesWords } from '../../components/matchesWords';
import { Fold } from '../Fold';
import { Option, Options } from '../Option';
import { Section } from '../Section';
import { type ComponentState, stateOf } from './stateOf';
import type { CatalogueProps, Fix } from './types';

const SEARCH_FROM = 12;
/** Groups past these limits start closed, but for those with something on. */
const MOST_OPEN = { groups: 4, components: 80 };

type Toggle = (component: PlatformComponent, on: boolean) => void;

const titles = (components: PlatformComponent[]): string[] =>
  components.map(({ title }) => title);

// A tick renders only the options whose state it changes.
const ComponentOption = memo(
  ({
    component,
    toggle,
    ...state
  }: ComponentState & { component: PlatformComponent; toggle: Toggle }) => (
    <Option
      {...state}
      title={component.title}
      description={component.description}
      onChange={on => toggle(component, on)}
    />
  ),
);

export function ComponentPicker(props: CatalogueProps): JSX.Element {
  const { components, enabled, whole, inherited } = props;
  const { catalogue } = components;
  const [search, setSearch] = useState('');
  const [note, setNote] = useState<{
    group: string;
    text: string;
    after: string;
  }>();

  const latest = useRef(props);
  latest.current = props;
  const toggle = useCallback<Toggle>((component, on) => {
    const now = latest.current;
    const { manifest, alsoSwitched } = switchComponent(
      now,
      now.whole.manifest,
      component,
      on,
      now.inherited,
    );
    const others = titles(alsoSwitched).join(', ');
    setNote(
      others
        ? {
            group: component.group,
            text: on
              ? `Also switched on, as ${component.title} builds on them: ${others}.`
              : `Also switched off, as they build on ${component.title}: ${others}.`,
            after: titles(componentsOn(now, manifest, now.inherited)).join(),
          }
        : undefined,
    );
    now.whole.onChange(manifest);
  }, []);
  const turn = (component: PlatformComponent, on: boolean): Fix => ({
    label: `Turn ${on ? 'on' : 'off'} ${component.title}`,
    apply: () => toggle(component, on),
  });

  // A retired one stays once it is unticked, so that this can be undone.
  const wasOn = useRef(new Set<string>()).current;
  const before =
    whole.previous && componentsOn(props, whole.previous, inherited);
  [...enabled, ...(before ?? [])].forEach(({ id }) => wasOn.add(id));
  const offered = catalogue.components.filter(
    ({ id, retired }) => !retired || wasOn.has(id),
  );
  const byGroup = groupBy(offered, 'group');
  const isFound = matchesWords(search);
  const groups = catalogue.groups
    .map(group => ({
      group,
      found: (byGroup[group.id] ?? []).filter(each =>
        isFound(group.title, each.title, each.description, each.id, each.label),
      ),
    }))
    .filter(({ found }) => found.length > 0);

  return (
    <Section
      title="What should be installed?"
      help={
        whole.previous
          ? 'What you tick is installed. What you untick is either deleted or left running unmanaged: the preview says which.'
          : 'Exactly what you tick is installed on the cluster. Nothing is fine too.'
      }
    >
      {(offered.length >= SEARCH_FROM || search) && (
        <TextInput
          type="search"
          label="Find a component"
          autoComplete="off"
          value={search}
          onChange={setSearch}
          // It would submit the step.
          onKeyDown={event => event.key === 'Enter' && event.preventDefault()}
        />
      )}
      {groups.length === 0 && (
        <Typography variant="body2" role="status">
          {search ? 'No component matches.' : 'None is offered here.'}
        </Typography>
      )}
      {groups.map(({ group, found }, position) => {
        const chosen = enabled.filter(each => each.group === group.id);
        const states = found.map(each => stateOf(each, props, turn));
        return (
          <Fold
            // A search opens every group, and leaves them as they started.
            key={`${group.id} ${Boolean(search)}`}
            lazy
            title={group.title}
            summary={
              chosen.length
                ? `${chosen.length} on: ${someNames(titles(chosen))}`
                : (group.description ?? '')
            }
            startsOpen={
              Boolean(search) ||
              chosen.length > 0 ||
              (!group.folded &&
                position < MOST_OPEN.groups &&
                offered.length <= MOST_OPEN.components)
            }
            hasProblem={states.some(({ problem }) => problem)}
          >
            <Options>
              {found.map((component, index) => (
                <ComponentOption
                  key={component.id}
                  {...states[index]}
                  {...{ component, toggle }}
                />
              ))}
            </Options>
            {note?.group === group.id &&
              note.after === titles(enabled).join() && (
                <Alert severity="info">{note.text}</Alert>
              )}
          </Fold>
        );
      })}
    </Section>
  );
}
