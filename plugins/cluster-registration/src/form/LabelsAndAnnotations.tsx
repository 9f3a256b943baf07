import {
  DESCRIPTION_ANNOTATION,
  OWNER_ANNOTATION,
  type PathSegments,
  type ProfileComponents,
  catalogueLabels,
  formatPath,
  objectOf,
  parsePath,
  schemaAt,
  someNames,
  valueAt,
} from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';
import isEqual from 'lodash/isEqual';
import { findingText, firstErrorAt } from './findingText';
import { Fold } from './Fold';
import { lockIn } from './schema/fieldOf';
import { MapInput } from './schema/MapInput';
import { setAt } from './schema/setAt';
import type { SpecEditorProps } from './types';

const MAPS = ['labels', 'annotations'] as const;

type EntryMap = {
  path: PathSegments;
  title: string;
  help: string;
  /** The keys that other inputs set, each with what to do instead. */
  reserved: Map<string, string>;
};

/** The maps that a catalogue switches and fills directly. With toggles, they are fields like any other. */
export function switchedMaps(components?: ProfileComponents): PathSegments[] {
  return !components || components.toggles
    ? []
    : MAPS.flatMap(map => (components[map] ? [components[map]] : []));
}

function mapsOf({ context, whole }: SpecEditorProps): EntryMap[] {
  const { components, type, schema, fields } = context.profile;
  const switched = switchedMaps(components);
  const isSwitched = (path: PathSegments): boolean =>
    switched.some(each => isEqual(each, path));
  return MAPS.flatMap(map => {
    const own = ['metadata', map];
    const clusters = components?.[map];
    const paths = [
      ...(clusters && isSwitched(clusters) && !isEqual(clusters, own)
        ? [clusters]
        : []),
      ...(whole.hasMetadata ? [own] : []),
    ];
    return paths.map((path): EntryMap => {
      const reserved = new Map<string, string>();
      const named = [
        ...Object.keys(schemaAt(schema, path)?.properties ?? {}),
        ...Object.keys({ ...fields, ...type.only })
          .map(parsePath)
          .filter(each => isEqual(each.slice(0, -1), path))
          .map(each => String(each.at(-1))),
      ];
      named.forEach(key =>
        reserved.set(key, 'The platform sets this, or asks for it above.'),
      );
      if (path === own && map === 'annotations') {
        reserved.set(OWNER_ANNOTATION, 'Choose the owner instead.');
        reserved.set(DESCRIPTION_ANNOTATION, 'Type a description instead.');
      }
      if (components && isSwitched(path)) {
        const { catalogue } = components;
        const keys =
          map === 'labels'
            ? catalogueLabels(catalogue)
            : catalogue.settings.map(({ annotation }) => annotation);
        keys.forEach(key =>
          reserved.set(key, 'The components above set this.'),
        );
      }
      return isSwitched(path)
        ? {
            path,
            reserved,
            title: `Cluster ${map}`,
            help: 'They can decide what is installed on the cluster, and how.',
          }
        : {
            path,
            reserved,
            title: `Manifest ${map}`,
            help: `On the ${type.kind} itself${components ? ', so they install nothing' : ''}.`,
          };
    });
  }).sort((a, b) => a.title[0].localeCompare(b.title[0]));
}

export function LabelsAndAnnotations(
  props: SpecEditorProps,
): JSX.Element | null {
  const { whole, draft } = props;
  const maps = mapsOf(props).map(map => {
    const value = objectOf(valueAt(whole.manifest, map.path));
    const findings = draft.findings.filter(
      ({ path }) => !map.reserved.has(String(parsePath(path)[map.path.length])),
    );
    const error = firstErrorAt(findings, formatPath(map.path));
    const key = error && parsePath(error.path)[map.path.length];
    const problem = error && [key && `${key}:`, findingText(error)].join(' ');
    return { ...map, value, problem };
  });
  const keys = maps.flatMap(({ value, reserved }) =>
    Object.keys(value).filter(key => !reserved.has(key)),
  );
  return maps.length > 0 ? (
    <Fold
      lazy
      title="Labels and annotations"
      summary={keys.length ? someNames(keys) : 'None are set.'}
      hasProblem={maps.some(({ problem }) => problem)}
    >
      {maps.map(({ path, ...map }) => (
        <MapInput
          key={map.title}
          {...map}
          schema={{}}
          fallback={undefined}
          required={false}
          locked={lockIn(props, path)}
          onChange={next => whole.onChange(setAt(whole.manifest, path, next))}
        />
      ))}
    </Fold>
  ) : null;
}
