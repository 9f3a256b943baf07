import { componentsOn } from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';
import { ComponentPicker } from './ComponentPicker';
import { ComponentSettings } from './ComponentSettings';
import type { ComponentsProps } from './types';

/** The ticks and the settings of the profile's catalogue, if it has one. */
export function Components(props: ComponentsProps): JSX.Element | null {
  const { context, whole, inherited } = props;
  const { components } = context.profile;
  if (!components) {
    return null;
  }
  const enabled =
    props.enabled ?? componentsOn({ components }, whole.manifest, inherited);
  return (
    <>
      <ComponentPicker {...props} {...{ components, enabled }} />
      <ComponentSettings {...props} {...{ components, enabled }} />
    </>
  );
}
