import {
  COMPONENTS,
  PLATFORMS,
  type OldPlatformComponent,
  enabledComponents,
} from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';
import Alert from '@material-ui/lab/Alert';
import { useState } from 'react';
import { firstErrorAt } from '../../form/findingText';
import { Fold } from '../../form/Fold';
import { Option, type OptionProps, Options } from '../../form/Option';
import { Section } from '../../form/Section';
import type { SpecEditorProps } from '../../form/types';
import { fixFor } from './fixFor';
import { switchComponent } from './switchComponent';

const titles = (components: OldPlatformComponent[]): string =>
  components.map(({ title }) => title).join(', ');

export function ComponentPicker({
  spec,
  onChange,
  draft,
  previous,
}: SpecEditorProps): JSX.Element {
  const enabled = enabledComponents(spec);
  const [note, setNote] = useState<{
    platform: string;
    text: string;
    after: string;
  }>();

  function toggle(component: OldPlatformComponent, on: boolean): void {
    const { spec: next, alsoSwitched } = switchComponent(spec, component, on);
    const text = on
      ? `Also switched on, as ${component.title} builds on them: ${titles(alsoSwitched)}.`
      : `Also switched off, as they build on ${component.title}: ${titles(alsoSwitched)}.`;
    setNote(
      alsoSwitched.length
        ? {
            platform: component.platform,
            text,
            after: titles(enabledComponents(next)),
          }
        : undefined,
    );
    onChange(next);
  }

  function problemOf(component: OldPlatformComponent): string | undefined {
    const { maxNameLength } = component;
    return enabled.includes(component) && draft.ref.name.length > maxNameLength
      ? `It works only on a cluster whose name has up to ${maxNameLength} characters.`
      : firstErrorAt(draft.findings, `spec.platform.${component.id}`)?.message;
  }

  function fixOf(component: OldPlatformComponent): OptionProps['fix'] {
    const fix = problemOf(component) ? fixFor(component, spec) : undefined;
    return fix && { label: fix.label, apply: () => onChange(fix.spec) };
  }

  return (
    <Section
      title="What should be installed?"
      help={
        previous
          ? 'What you tick is installed. What you untick is either deleted or left running unmanaged: the preview says which.'
          : 'Exactly what you tick is installed on the cluster. Nothing is fine too.'
      }
    >
      {PLATFORMS.map(platform => {
        const components = COMPONENTS.filter(
          each => each.platform === platform.id,
        );
        const chosen = components.filter(each => enabled.includes(each));
        return (
          <Fold
            key={platform.id}
            title={platform.title}
            summary={
              chosen.length
                ? `${chosen.length} on: ${titles(chosen)}`
                : platform.description
            }
            startsOpen={platform.id !== 'kind'}
            hasProblem={Boolean(
              firstErrorAt(draft.findings, `spec.platform.${platform.id}`),
            )}
          >
            <Options>
              {components.map(component => (
                <Option
                  key={component.id}
                  title={component.title}
                  description={component.description}
                  problem={problemOf(component)}
                  fix={fixOf(component)}
                  checked={enabled.includes(component)}
                  onChange={on => toggle(component, on)}
                />
              ))}
            </Options>
            {note?.platform === platform.id &&
              note.after === titles(enabled) && (
                <Alert severity="info">{note.text}</Alert>
              )}
          </Fold>
        );
      })}
    </Section>
  );
}
