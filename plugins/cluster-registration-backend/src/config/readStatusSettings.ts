import { type Config, readDurationFromConfig } from '@backstage/config';
import { durationToMilliseconds } from '@backstage/types';
import {
  DEFAULT_PATIENCE,
  type Patience,
  type ResourceRef,
} from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';
import { mapValues } from 'lodash';

/** The part of a target's configuration that bears on how its resources are evaluated and shown. */
export type StatusSettings = {
  patience: Patience;
  ignoreDifferences: string[];
  argoCdUrl?: string;
};

export function argoCdUrlOf(
  template: string,
  { namespace = '', name, profile }: ResourceRef,
): string {
  const values: Record<string, string> = { namespace, name, profile };
  return template.replace(/{(namespace|name|profile)}/g, (_, key) =>
    encodeURIComponent(values[key]).replaceAll('*', '%2A'),
  );
}

function readArgoCdUrl(config: Config, id: string): string | undefined {
  const template = config.getOptionalString('argoCdUrl');
  const ref = { target: id, profile: 'a', namespace: 'a', name: 'a' };
  const example = template && argoCdUrlOf(template, ref);
  if (
    example &&
    !(/^https?:\/\/[^\s*{}]+$/.test(example) && URL.canParse(example))
  ) {
    throw new Error(
      `The argoCdUrl of target '${id}' is '${template}'. It must be an http or https address without a *, in which {namespace}, {name} and {profile} may stand.`,
    );
  }
  return template;
}

export function readStatusSettings(config: Config, id: string): StatusSettings {
  const ignoreDifferences =
    config.getOptionalStringArray('ignoreDifferences') ?? [];
  const stray = ignoreDifferences.find(path => !/^spec($|[.[])/.test(path));
  if (stray !== undefined) {
    throw new Error(
      `'${stray}' in ignoreDifferences of target '${id}' is not a path into the spec. Write it as spec.network.key.`,
    );
  }
  return {
    patience: mapValues(DEFAULT_PATIENCE, (seconds, name) => {
      const key = `patience.${name}`;
      return config.has(key)
        ? durationToMilliseconds(readDurationFromConfig(config, { key })) / 1000
        : seconds;
    }),
    ignoreDifferences,
    argoCdUrl: readArgoCdUrl(config, id),
  };
}
