import { type Config, readDurationFromConfig } from '@backstage/config';
import { durationToMilliseconds } from '@backstage/types';
import {
  DEFAULT_PATIENCE,
  type Patience,
  type ResourceRef,
  fillIn,
} from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';
import { mapValues } from 'lodash';
import { encodeUrlPart } from './fillTemplate';

/** The part of a target's configuration that bears on how its resources are evaluated and shown. */
export type StatusSettings = {
  patience: Patience;
  ignoreDifferences: string[];
  argoCdUrl?: string;
  argoCd: {
    namespaces: string[];
    /** Its web address, without a slash at the end. */
    url?: string;
  };
};

export function argoCdUrlOf(
  template: string,
  { namespace, name, profile }: ResourceRef,
): string {
  return fillIn(template, { namespace, name, profile }, (value = '') =>
    encodeUrlPart(value),
  );
}

function readArgoCdUrl(config: Config, id: string): string | undefined {
  const template = config.getOptionalString('argoCdUrl');
  const ref = { profile: 'a', namespace: 'a', name: 'a' };
  const example = template && fillIn(template, ref, (value = '{}') => value);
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

function readArgoCd(config: Config, id: string): StatusSettings['argoCd'] {
  const given = config.getOptionalString('argoCd.url');
  if (
    given &&
    !(/^https?:\/\/[^\s*{}?#@]+$/.test(given) && URL.canParse(given))
  ) {
    throw new Error(
      `The argoCd.url of target '${id}' is '${given}'. It must be the http or https address at which Argo CD's pages begin.`,
    );
  }
  const namespaces = config.getOptionalStringArray('argoCd.namespaces') ?? [
    'argocd',
  ];
  const stray = namespaces.find(
    each => !/^[a-z0-9]([-a-z0-9]*[a-z0-9])?$/.test(each),
  );
  if (stray !== undefined) {
    throw new Error(
      `'${stray}' in argoCd.namespaces of target '${id}' is not the name of a namespace.`,
    );
  }
  const derived = /^([^{?#]+?)\/applications(?:[/?]|$)/.exec(
    config.getOptionalString('argoCdUrl') ?? '',
  );
  return {
    namespaces: [...new Set(namespaces)],
    url: (given ?? derived?.[1])?.replace(/\/+$/, ''),
  };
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
    argoCd: readArgoCd(config, id),
  };
}
