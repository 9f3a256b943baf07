import { parseEntityRef } from '@backstage/catalog-model';
import type { NotificationSendOptions } from '@backstage/plugin-notifications-node';
import {
  type FleetEntry,
  type Summary,
  shownPhase,
} from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';
import { upperFirst } from 'lodash';
import { randomUUID } from 'node:crypto';
import { entityRefIn } from '../status/entities/entityRefIn';
import { ownerOf } from '../fleet/describeEntry';
import type { FleetIndex } from '../fleet/FleetIndex';

// The notifications plugin's column holds 255 characters.
const MAX_NAME_LENGTH = 100;

/** Anyone can open a pull request that names a team, so that counts only where the team may have resources. */
function recipientOf(entry: FleetEntry, fleet: FleetIndex): string | undefined {
  const { ref, merged, live } = entry;
  const owner = ownerOf(entry);
  const granted = fleet
    .target(ref.target)
    .config.access.some(
      rule =>
        rule.owner === owner &&
        (!ref.namespace || rule.namespaces.includes(ref.namespace)),
    );
  return merged || live || granted ? owner : undefined;
}

function linkTo({ ref }: FleetEntry, fleet: FleetIndex): string {
  const { kind, namespace, name } = parseEntityRef(entityRefIn(fleet, ref));
  return `/catalog/${namespace}/${kind}/${name}`;
}

function describe({
  diagnosis,
  explanation,
  facts,
  warnings = [],
}: Summary): string {
  if (!diagnosis) {
    const values = facts
      .filter(({ value }) => value && typeof value === 'string')
      .map(({ label, value }) => `${label}: ${value}`)
      .join(', ');
    return [explanation, ...warnings.map(each => each.summary), values]
      .filter(Boolean)
      .join(' ');
  }
  const doubt = {
    certain: '',
    likely: 'The likely cause: ',
    possible: 'A possible cause: ',
  }[diagnosis.certainty];
  const fixer = diagnosis.fixer === 'owner' ? 'your team' : 'the platform team';
  return `${doubt}${diagnosis.summary} Next, for ${fixer}: ${diagnosis.nextStep}`;
}

/** For a resource that is ready, blocked, or merely exists. Nothing if it has no owner. */
export function messageFor(
  entry: FleetEntry,
  summary: Summary,
  fleet: FleetIndex,
): NotificationSendOptions | undefined {
  const owner = recipientOf(entry, fleet);
  if (!owner) {
    return undefined;
  }
  const { name, profile } = entry.ref;
  const state = shownPhase(summary).toLowerCase();
  return {
    recipients: { type: 'entity', entityRef: owner },
    payload: {
      title: `${upperFirst(fleet.profile(profile).noun)} ${name.slice(0, MAX_NAME_LENGTH)} ${summary.unverified ? state : `is ${state}`}`,
      description: describe(summary),
      link: linkTo(entry, fleet),
      severity: summary.phase === 'Blocked' ? 'high' : 'normal',
      topic: state,
      // A send that is repeated, because its answer was lost, lands on the same notification.
      scope: randomUUID(),
    },
  };
}
