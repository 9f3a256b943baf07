import { formatPath } from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';
import pick from 'lodash/pick';
import type { SchemaProps, SpecInputs } from '../types';
import { setAt } from './setAt';

export function specInputs(props: SchemaProps): SpecInputs {
  const { whole, spec } = props;
  return {
    ...pick(props, 'spec', 'locked', 'kept', 'previous'),
    ...pick(props.draft, 'findings', 'suggestions'),
    specSchema: props.context.profile.schema.properties?.spec ?? {},
    set: (path, value) => props.onChange(setAt(props.spec, path, value)),
    refuses: (path, value) =>
      (
        whole?.findingsFor({
          ...whole.manifest,
          spec: setAt(spec, path, value),
        }) ?? []
      ).some(
        finding =>
          finding.severity === 'error' &&
          finding.path === formatPath(['spec', ...path]),
      ),
  };
}
