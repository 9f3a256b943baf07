import { parseEntityRef } from '@backstage/catalog-model';
import type { NotificationSendOptions } from '@backstage/plugin-notifications-node';
import {
  type FleetEntry,
  type Summary,
  shownPhase,
} from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';
import { upperFirst } from 'lodash';
import { randomUUID } from 'node:crypto';
import { ownerOf } from '../auth/ownerOf';
import { ownersOf } from '../auth/access';
import type { Target } from '../registry/Target';
import type { Services } from '../status/Services';

// The notifications plugin's column holds 255 characters.
const MAX_NAME_LENGTH = 100;

/** Anyone can open a pull request that names a team, so that counts only where the team may have resources. */
function recipientOf(
  entry: FleetEntry,
  { config }: Target,
): string | undefined {
  const { ref, merged, live } = entry;
  const owner = ownerOf(entry);
  const granted = owner && ownersOf(config, ref.namespace).includes(owner);
  return merged || live || granted ? owner : undefined;
}

function linkTo(entityRef: string): string {
  const { kind, namespace, name } = parseEntityRef(entityRef);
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
  { registry, entities }: Services<'registry' | 'entities'>,
): NotificationSendOptions | undefined {
  const { target, profile } = registry.resolve(entry.ref);
  const owner = recipientOf(entry, target);
  if (!owner) {
    return undefined;
  }
  const { name } = entry.ref;
  const state = shownPhase(summary).toLowerCase();
  return {
    recipients: { type: 'entity', entityRef: owner },
    payload: {
      title: `${upperFirst(profile.noun)} ${name.slice(0, MAX_NAME_LENGTH)} ${summary.unverified ? state : `is ${state}`}`,
      description: describe(summary),
      link: linkTo(entities.refOf(entry.ref)),
      severity: summary.phase === 'Blocked' ? 'high' : 'normal',
      topic: state,
      // A send that is repeated, because its answer was lost, lands on the same notification.
      scope: randomUUID(),
    },
  };
}
