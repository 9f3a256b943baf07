import {
  type ApplicationSet,
  isCascading,
} from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';
import { compact } from '../../compact';
import type { Application } from './Application';
import {
  type ApplicationResource,
  revisionsOf,
  sourcesOf,
} from './ApplicationResource';
import { folderKey } from './folderKey';
import { hashLines, shortHash } from './hashLines';
import { trackerOf } from './trackerOf';
import { isSynced, troubleOf } from './troubleOf';

const OWN_CLUSTER = ['in-cluster', 'https://kubernetes.default.svc'];
const RELEASE = /^[\w/-]*\d+\.\d+[\w.+-]*$/;
const COMMIT = /^[0-9a-f]{40,}$/;

function unlessOwn(destination: string | undefined): string | undefined {
  return destination && !OWN_CLUSTER.includes(destination)
    ? destination.replace(/\/$/, '')
    : undefined;
}

/** What runs, which is not yet what the spec asks for while a sync is due. */
function versionOf(
  resource: ApplicationResource,
): Pick<Application, 'version' | 'chart'> {
  const { sync, history } = resource.status ?? {};
  const deployed = isSynced(resource)
    ? { ...sync?.comparedTo, ...sync }
    : history?.at(-1);
  const sources = sourcesOf(deployed);
  const source =
    sources.find(({ chart }) => chart) ??
    sources.find(({ path }) => path) ??
    sources[0];
  const revision = revisionsOf(deployed)[sources.indexOf(source)];
  if (!revision) {
    return {};
  }
  if (source.chart) {
    return { version: revision, chart: true };
  }
  const { targetRevision = '' } = source;
  const short = COMMIT.test(revision) ? revision.slice(0, 7) : revision;
  return { version: RELEASE.test(targetRevision) ? targetRevision : short };
}

function reduce(
  resource: ApplicationResource,
  setNamed: (name: string) => ApplicationSet | undefined,
  previous?: Application,
): Application {
  const { metadata, spec, status } = resource;
  const { name, namespace } = metadata;
  const owner = metadata.ownerReferences?.find(
    ({ kind }) => kind === 'ApplicationSet',
  )?.name;
  const set = owner ? setNamed(owner) : undefined;
  const resources = (status?.resources ?? []).filter(
    ({ group, hook }) => group === 'argoproj.io' && !hook,
  );
  const children = resources
    .filter(({ kind }) => kind === 'Application')
    .map(each => `${each.namespace ?? namespace}/${each.name}`);
  const cluster = unlessOwn(spec?.destination?.name);
  const server = unlessOwn(spec?.destination?.server);
  // A set that selects clusters does not sync their files.
  const folders = set?.generators.length
    ? []
    : sourcesOf(spec).flatMap(
        ({ repoURL = '', targetRevision, path, directory }) =>
          path
            ? folderKey(
                repoURL,
                targetRevision || 'HEAD',
                path,
                Boolean(directory?.recurse) ||
                  status?.sourceType === 'Kustomize',
              )
            : [],
      );
  const specHash = shortHash(spec);
  return compact({
    metadata: { name, namespace },
    project: spec?.project,
    cluster,
    server,
    set: owner,
    trackedBy: trackerOf(metadata),
    deleting: metadata.deletionTimestamp ? true : undefined,
    cascades: metadata.finalizers?.some(isCascading) || undefined,
    makesProject:
      resources.some(({ kind }) => kind === 'AppProject') || undefined,
    children: children.length ? children : undefined,
    folders: folders.length ? folders : undefined,
    ...versionOf(resource),
    compared: /Sync/.test(status?.sync?.status ?? '') || undefined,
    trouble: troubleOf(
      resource,
      previous?.specHash === specHash ? previous.trouble : undefined,
    ),
    specHash,
    lineHashes: set?.fields.length ? hashLines(spec, set.fields) : undefined,
  });
}

/** Reduces an Application to what the portal shows, and needs to find its cluster. */
export function readApplication(
  ...[resource, ...rest]: Parameters<typeof reduce>
): Application {
  try {
    return reduce(resource, ...rest);
  } catch {
    // One of another shape must not keep all others from being listed.
    const conditions = [
      { type: 'UnknownError', message: 'The portal cannot read it.' },
    ];
    return reduce(
      { metadata: resource.metadata, status: { conditions } },
      rest[0],
    );
  }
}
