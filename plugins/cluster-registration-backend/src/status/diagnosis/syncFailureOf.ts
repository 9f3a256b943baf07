import type {
  Evidence,
  FleetEntry,
} from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';
import { posix } from 'node:path';
import { ownerOf } from '../../auth/ownerOf';
import type { Application } from '../../indexes/argoCd/Application';
import { folderKey } from '../../indexes/argoCd/folderKey';
import { trackerOf } from '../../indexes/argoCd/trackerOf';
import type { Target } from '../../registry/Target';
import { rejectionOf } from './rejectionOf';
import type { Registry } from '../../registry/Registry';
import type { FleetIndex } from '../../fleet/FleetIndex';

type Indexes = { registry: Registry; fleet: FleetIndex };

/** As `Caller.maySee` takes it. */
type Subject = FleetEntry | { namespace: string; unowned: true } | 'unmanaged';

export type MaySee = (subject: Subject) => boolean;

/** What is in the way. With `stillThere`, Git is known to have it still. */
type Obstacle = {
  subject: Subject;
  /** The file to mend, if it is known. */
  path?: string;
  words?: string;
  message?: string;
  stillThere: boolean;
};

/** These are about the repository, and quote no file. */
const ABOUT_REPOSITORY =
  /authentication required|repository not found|failed to list refs|app path does not exist|unable to resolve/i;

/** What everyone who may see a resource may see too. */
function seenWith(entry: FleetEntry): MaySee {
  const { namespace } = entry.ref;
  return subject =>
    subject !== 'unmanaged' &&
    ('ref' in subject
      ? subject.ref.namespace === namespace &&
        ownerOf(subject) === ownerOf(entry)
      : subject.namespace === namespace);
}

/** By the live resource's tracking id, or else the nearest that syncs its file's folder. */
function applicationsFor(
  { merged, live }: FleetEntry,
  { argoCd, config }: Target,
): Application[] {
  const tracker = live && trackerOf(live.metadata);
  const found = tracker ? argoCd.named(tracker) : [];
  const own = merged && posix.dirname(`/${merged.path}`);
  for (let folder = own; folder && !found.length;) {
    for (const branch of [config.branch, 'HEAD']) {
      for (const recursive of folder === own ? [false, true] : [true]) {
        found.push(
          ...argoCd.syncing(
            folderKey(config.repository, branch, folder, recursive),
          ),
        );
      }
    }
    folder = folder === '/' ? undefined : posix.dirname(folder);
  }
  return found;
}

/** Every resource that waits asks, so the fleet is searched once for a failure and a commit. */
const rejected = new WeakMap<
  Application,
  { asOf: string; entries: FleetEntry[] }
>();

/** The resources in these folders whose files the API server would refuse. */
function rejectedIn(
  application: Application,
  paths: string[],
  target: string,
  { registry, fleet }: Indexes,
): FleetEntry[] {
  const asOf = `${target} ${registry.target(target).repository.headCommit}`;
  let known = rejected.get(application);
  if (known?.asOf !== asOf) {
    const entries = fleet
      .all()
      .filter(
        ({ ref, merged }) =>
          ref.target === target &&
          paths.some(path => merged?.path.startsWith(path)),
      )
      .filter(each => rejectionOf(each, registry.resolve(each.ref)));
    rejected.set(application, (known = { asOf, entries }));
  }
  return known.entries;
}

function obstacleIn(
  application: Application,
  entry: FleetEntry,
  { registry, fleet }: Indexes,
): Obstacle {
  const { trouble, folders = [] } = application;
  const { target, namespace } = entry.ref;
  const { refused = [], message = '' } = trouble ?? {};
  const inNamespace = (name: string | undefined): Subject =>
    name ? { namespace: name, unowned: true } : 'unmanaged';

  const obstacles = refused.map(({ kind, name, ...each }): Obstacle => {
    const profile = registry.profiles.find(({ type }) => type.kind === kind);
    const other =
      profile &&
      fleet.get({
        target,
        profile: profile.id,
        namespace: each.namespace,
        name,
      });
    const file =
      other?.merged && `The file ${other.merged.path} is in the way.`;
    return {
      subject: other ?? inNamespace(each.namespace),
      path: other?.merged?.path,
      words:
        other === entry
          ? 'Its own file is refused.'
          : (file ?? `The ${kind} ${name} is in the way.`),
      message: each.message,
      // A resource that fails only as it is applied lets the others through.
      stillThere:
        !message.includes('failed to apply, ') &&
        Boolean(other && rejectionOf(other, registry.resolve(other.ref))),
    };
  });
  if (obstacles.length) {
    return obstacles.find(({ subject }) => subject === entry) ?? obstacles[0];
  }

  const paths = folders.map(key => key.replace(/^\S* \S* \/|\*+$/g, ''));
  // Only a folder that is the namespace's alone holds no other team's file.
  const folder = inNamespace(
    namespace &&
      paths.length &&
      paths.every(path => path.split('/').includes(namespace))
      ? namespace
      : undefined,
  );
  const file = [
    ...registry.target(target).repository.base.unreadable.values(),
  ].find(
    ({ path }) =>
      paths.some(each => path.startsWith(each)) &&
      message.includes(posix.basename(path)),
  );
  if (file) {
    const [holder] = file.manifests.flatMap(({ ref }) => fleet.get(ref) ?? []);
    const { path } = file;
    const words = `The file ${path} is in the way.`;
    return {
      subject: holder ?? folder,
      path,
      words,
      message,
      stillThere: true,
    };
  }
  // A failed comparison names the field, and not the resource.
  const field = /(\w+): field not declared/.exec(message)?.[1] ?? '';
  const culprit =
    message.includes('failed to calculate diff') &&
    rejectedIn(application, paths, target, { registry, fleet }).find(
      each =>
        each.live &&
        rejectionOf(each, registry.resolve(each.ref))?.includes(field),
    );
  if (culprit) {
    const path = culprit.merged?.path;
    const words = `The file ${path} is in the way.`;
    return { subject: culprit, path, words, message, stillThere: true };
  }
  const general =
    trouble?.cause !== 'syncFailed' || ABOUT_REPOSITORY.test(message);
  return { subject: general ? entry : folder, message, stillThere: general };
}

/** Why Argo CD does not apply a resource's file, if the Application that syncs it fails. */
export function syncFailureOf(
  entry: FleetEntry,
  services: Indexes,
  maySee: MaySee = seenWith(entry),
): Evidence['syncFailure'] {
  const target = services.registry.target(entry.ref.target);
  const application = target.argoCd.unread
    ? undefined
    : applicationsFor(entry, target).find(
        ({ trouble }) => trouble?.state === 'Failed',
      );
  if (!application) {
    return undefined;
  }
  const { subject, path, words, message, stillThere } = obstacleIn(
    application,
    entry,
    services,
  );
  const visible = subject === entry || maySee(subject);
  const { name } = application.metadata;
  const hidden = words
    ? 'Another team’s file is in the way.'
    : 'Its error is not shown, as it may be about another team’s file.';
  return {
    application: name,
    obstacle: [
      `The Argo CD Application ${name} fails.`,
      visible ? words : hidden,
    ]
      .filter(Boolean)
      .join(' '),
    nextStep:
      visible && path
        ? `Mend ${subject === entry ? '' : 'or remove '}the file ${path}.`
        : `Mend what the Application ${name} fails on. Argo CD shows all of its error.`,
    message: visible ? message : undefined,
    // Argo CD may not have seen the latest commit, which may be the cure.
    certain:
      stillThere ||
      application.trouble?.revision === target.repository.headCommit,
  };
}
