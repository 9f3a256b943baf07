import {
  type Description,
  type Evidence,
  type FleetEntry,
  type ResourceResponse,
  argoCdHealthOf,
  describeManifest,
  hasErrors,
  someOf,
  validateManifest,
  withoutSecrets,
} from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';
import { argoCdUrlOf } from '../../config/readStatusSettings';
import type { TargetProfile } from '../../registry/Registry';
import { toTimestamp } from '../../toTimestamp';
import { markIfUnread } from '../diagnosis/markIfUnread';
import { fillEntityTemplates } from '../entities/fillEntityTemplates';
import type { Services } from '../Services';
import { allowedFlows } from './allowedFlows';
import type { ResourceScope } from './resourceScope';

function detailsOf(
  entry: FleetEntry,
  { target, profile }: TargetProfile,
): Description | undefined {
  const related = target.cluster.related(profile.id);
  const file = entry.merged ?? entry.proposals[0];
  const manifest = entry.live ?? file.manifest;
  // People can commit anything; only the API server's copy is known to fit the schema.
  const valid =
    entry.live ||
    (!file.fault &&
      !hasErrors(
        validateManifest(manifest, profile, { related, previous: 'unknown' }),
      ));
  return valid ? describeManifest(manifest, profile, { related }) : undefined;
}

export function resourceView(
  scope: ResourceScope,
  {
    diagnoses,
    entities,
    historyOf,
  }: Services<'diagnoses' | 'entities' | 'historyOf'>,
): ResourceResponse {
  const { ref, entry, target, profile } = scope;
  const { config, repository, cluster } = target;
  const served = cluster.served(profile.id);
  repository.checkHost();
  const current = {
    git: repository.stateOf(profile.id) === 'current',
    // A cluster that denies the kind has answered, but what it held before is in doubt.
    kubernetes: entry?.live ? served.state === 'current' : served.answering,
  };
  const { access = [], leftOut = [] } = entry
    ? fillEntityTemplates(entry, scope)
    : {};
  const evidence: Evidence = entry
    ? {
        ...diagnoses.evidenceOf(entry, subject =>
          scope.caller.maySee(config, subject),
        ),
        leftOut: someOf(leftOut, ' ') || undefined,
      }
    : { proposed: false, merged: false };
  const summary = entry && diagnoses.summaryOf(entry, evidence);
  return {
    ref,
    noun: profile.noun,
    kubernetes: { cluster: config.kubernetes.cluster, type: profile.type },
    statusRules: profile.status,
    evidence,
    may: allowedFlows(entry, scope),
    help: config.help,
    unreachable: (['git', 'kubernetes'] as const).filter(
      source => !current[source],
    ),
    staleSince: current.kubernetes ? undefined : toTimestamp(served.currentAt),
    failingSince: toTimestamp(served.failingSince),
    ...(entry && {
      item: entities.itemOf(entry),
      details: detailsOf(entry, scope),
      summary: summary && markIfUnread(summary, scope),
      argoCd: argoCdHealthOf(evidence.argoCd),
      origin: historyOf(target).originOf(entry),
      argoCdUrl:
        entry.merged && config.argoCdUrl && argoCdUrlOf(config.argoCdUrl, ref),
      access: access.length ? access : undefined,
      live: entry.live && withoutSecrets(entry.live, profile),
    }),
  };
}
