import type { ArgoCdCause } from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';
import { isEmpty, isEqual, mapValues, pickBy } from 'lodash';
import type { Trouble } from './Application';
import {
  type ApplicationResource,
  type Sourced,
  revisionsOf,
  sourcesOf,
} from './ApplicationResource';
import { scrubMessage } from './scrubMessage';

const MAX_REFUSED = 3;

const NO_CLUSTER =
  /failed to get (cluster (info|version)|server version)|error synchronizing cache state/i;
const NO_CONNECTION =
  /dial tcp|no such host|i\/o timeout|connection (refused|reset)|x509:|TLS handshake/;
const REFUSED =
  /asked for the client to provide credentials|Unauthorized|is forbidden: User|getting credentials|remote error: tls: .*certificate/;
const NO_PROJECT =
  /project \S+ which does not exist|appproject\S* "[^"]*" not found/;
const FORBIDDEN =
  /is not permitted (in|to use) project|do not match any of the allowed destinations/;

/** Argo CD has one condition for many causes, so only the message tells them apart. */
function causeIn(type: string, message: string): ArgoCdCause {
  // A repository, or a webhook, can fail in the same words as the cluster.
  const dialsCluster =
    NO_CLUSTER.test(message) ||
    ((type === 'DeletionError' || /^Failed to load live state/.test(message)) &&
      !/webhook|is forbidden/.test(message) &&
      (NO_CONNECTION.test(message) || REFUSED.test(message)));
  if (dialsCluster) {
    return REFUSED.test(message) ? 'credentialsRefused' : 'unreachable';
  }
  if (NO_PROJECT.test(message)) {
    return 'projectMissing';
  }
  return FORBIDDEN.test(message) ? 'projectForbids' : 'syncFailed';
}

/** Go leaves out what is empty, and a merge patch what is null. Inside Helm's values, `false` counts. */
function asGoWrites(value: unknown, verbatim = false): unknown {
  if (Array.isArray(value)) {
    return value.map(each => asGoWrites(each, verbatim));
  }
  if (!value || typeof value !== 'object') {
    return value;
  }
  return pickBy(
    mapValues(value, (each, key) =>
      asGoWrites(each, verbatim || key === 'valuesObject'),
    ),
    (each: unknown) =>
      typeof each === 'object' ? !isEmpty(each) : verbatim || each,
  );
}

function hasSources(place: Sourced | undefined, spec?: Sourced): boolean {
  const [had, wanted] = [sourcesOf(place), sourcesOf(spec)];
  // With a source hydrator, the spec has none.
  return (
    !wanted.length ||
    isEqual(had, wanted) ||
    isEqual(asGoWrites(had), asGoWrites(wanted))
  );
}

/** An Application has no `observedGeneration`, but its status repeats what it was compared to. */
function isCompared({ spec, status }: ApplicationResource): boolean {
  const compared = status?.sync?.comparedTo;
  const [had, wanted] = [compared?.destination, spec?.destination];
  const same = (key: 'name' | 'server' | 'namespace'): boolean =>
    (had?.[key] ?? '') === (wanted?.[key] ?? '');
  return (
    hasSources(compared, spec) &&
    same('namespace') &&
    same(wanted?.name ? 'name' : 'server')
  );
}

/**
 * By default Argo CD does not prune, so what a chart has dropped keeps its Application
 * OutOfSync for ever. Any other difference may be a resource that is missing.
 */
export function isSynced({ spec, status }: ApplicationResource): boolean {
  const { sync, resources = [], history } = status ?? {};
  if (sync?.status !== 'OutOfSync') {
    return sync?.status === 'Synced';
  }
  const kept = resources.filter(each => !each.requiresPruning && !each.hook);
  const { automated } = spec?.syncPolicy ?? {};
  const last = history?.at(-1);
  const noSyncIsDue =
    (automated && automated.enabled !== false && !automated.prune) ||
    (hasSources(last, spec) && isEqual(revisionsOf(last), revisionsOf(sync)));
  return (
    noSyncIsDue &&
    resources.some(each => each.requiresPruning) &&
    kept.length > 0 &&
    kept.every(each => each.status === 'Synced')
  );
}

function conditionTrouble(
  { status }: ApplicationResource,
  types: string[],
): Trouble | undefined {
  const all = (status?.conditions ?? [])
    .filter(({ type }) => types.includes(type))
    .map(({ type, message = '', lastTransitionTime: since }): Trouble => {
      const cause = causeIn(type, message);
      const cutOff = cause === 'unreachable' || cause === 'credentialsRefused';
      return { state: cutOff ? 'Unknown' : 'Failed', cause, message, since };
    });
  return all.find(({ state }) => state === 'Unknown') ?? all[0];
}

function operationTrouble(
  application: ApplicationResource,
  previous?: Trouble,
): Trouble | undefined {
  const { spec, status: { sync, operationState } = {} } = application;
  const { phase, message = '', retryCount, syncResult } = operationState ?? {};
  const running = phase === 'Running' || phase === 'Terminating';
  const results = syncResult?.resources ?? [];
  const revision = revisionsOf(syncResult)[0];
  const retries = running && Boolean(retryCount);
  const pausing = retries && message.includes('Retrying attempt');
  // An attempt wipes the last one's result, and the failure stands until one succeeds.
  if (
    retries &&
    !pausing &&
    previous?.attemptedAt &&
    (revision ?? previous.revision) === previous.revision
  ) {
    return previous;
  }
  // A sync that failed stays on record when Git is put back as it was.
  const failed =
    (pausing || phase === 'Failed' || phase === 'Error') &&
    (pausing ||
      sync?.status !== 'Synced' ||
      results.some(each => each.hookType && each.hookPhase === 'Failed'));
  const isLatest =
    !syncResult ||
    (hasSources(syncResult, spec) &&
      isEqual(revisionsOf(syncResult), revisionsOf(sync)));
  if (!failed || !isLatest) {
    return running || application.operation
      ? {
          state: 'Progressing',
          cause: 'progressing',
          message: running ? message : undefined,
        }
      : undefined;
  }
  const refused = results.filter(({ status }) => status === 'SyncFailed');
  // Of a resource that the project forbids, the operation says only that a task is not valid.
  const reason = refused[0]?.message ?? '';
  const whole = message.includes(reason)
    ? message
    : `${message.replace(/\.? Retrying attempt.*/, '')}: ${reason}`;
  return {
    state: 'Failed',
    cause: causeIn('SyncError', whole),
    message: whole,
    since: operationState?.startedAt,
    attemptedAt: pausing
      ? (operationState?.finishedAt ?? operationState?.startedAt)
      : undefined,
    revision,
    refused: refused.slice(0, MAX_REFUSED).map(each => ({
      kind: each.kind,
      namespace: each.namespace,
      name: each.name,
      message: scrubMessage(each.message, application),
    })),
  };
}

function healthTrouble(application: ApplicationResource): Trouble | undefined {
  const {
    health,
    sync,
    resources = [],
    conditions = [],
  } = application.status ?? {};
  // Since Argo CD 3, a resource's health is here only if it is configured to be.
  const part = resources.find(each => each.health?.status === health?.status);
  const message =
    health?.message ??
    (part?.health?.message &&
      `${part.kind} ${part.name}: ${part.health.message}`);
  const since = health?.lastTransitionTime;
  if (health?.status === 'Degraded') {
    return { state: 'Degraded', cause: 'degraded', message, since };
  }
  if (!isSynced(application)) {
    return {
      state: sync?.status === 'OutOfSync' ? 'Progressing' : 'Unknown',
      cause: 'progressing',
      message:
        conditions.find(({ type }) => type === 'SyncError')?.message ??
        `Its sync status is ${sync?.status}.`,
    };
  }
  if (health?.status === 'Healthy') {
    return undefined;
  }
  const state = health?.status === 'Missing' ? 'Missing' : 'Progressing';
  return {
    state: health?.status === 'Unknown' ? 'Unknown' : state,
    cause: 'progressing',
    message: message || `Its health is ${health?.status ?? 'not known'}.`,
    since,
  };
}

function findTrouble(
  application: ApplicationResource,
  previous?: Trouble,
): Trouble | undefined {
  const { deletionTimestamp: since } = application.metadata;
  if (since) {
    const held = conditionTrouble(application, [
      'DeletionError',
      'ComparisonError',
      'InvalidSpecError',
    ]);
    const cause = held?.state === 'Unknown' ? held.cause : 'progressing';
    // Argo CD deletes nothing while an operation lasts, and goes on retrying one that fails.
    const syncing =
      application.operation &&
      'A sync has to end first. If it keeps failing, terminate it.';
    return {
      state: 'Removing',
      cause,
      message: held?.message ?? syncing,
      since,
    };
  }
  // With these Argo CD compares nothing, so `comparedTo` stays as it was.
  const invalid = conditionTrouble(application, [
    'InvalidSpecError',
    'UnknownError',
  ]);
  if (!invalid && !isCompared(application)) {
    return {
      state: 'Progressing',
      cause: 'progressing',
      message: 'Argo CD has not looked at its latest spec yet.',
      behind: true,
    };
  }
  return (
    invalid ??
    conditionTrouble(application, ['ComparisonError']) ??
    operationTrouble(application, previous) ??
    healthTrouble(application)
  );
}

/**
 * Nothing if its present spec is synced and healthy.
 *
 * @param previous - what was wrong before, with the same spec
 */
export function troubleOf(
  application: ApplicationResource,
  previous?: Trouble,
): Trouble | undefined {
  const trouble = findTrouble(application, previous);
  return !trouble || trouble === previous
    ? trouble
    : { ...trouble, message: scrubMessage(trouble.message, application) };
}
