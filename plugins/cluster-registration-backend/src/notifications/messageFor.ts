import { parseEntityRef } from '@backstage/catalog-model';
import type { NotificationSendOptions } from '@backstage/plugin-notifications-node';
import {
  type Evidence,
  type FleetEntry,
  type FleetFilter,
  type Summary,
  shownPhase,
} from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';
import { upperFirst } from 'lodash';
import { ownerOf } from '../auth/ownerOf';
import { ownersOf } from '../auth/access';
import type { Target } from '../registry/Target';
import type { Services } from '../status/Services';
import { componentOf } from './faultsOf';

/** A notification of one resource, and what one of several needs to know of it. */
export type Message = NotificationSendOptions & {
  subject?: {
    name: string;
    noun: string;
    /** Finds it on the fleet page, among those of the same cause. */
    filter: FleetFilter;
  };
};

type News = {
  entry: FleetEntry;
  evidence: Evidence;
  summary: Summary;
  cause?: string;
};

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

function filterFor({ summary, cause }: News): FleetFilter {
  const component = componentOf(cause);
  if (component) {
    return { component: [component], health: ['broken'] };
  }
  return summary.diagnosis
    ? { diagnosis: [summary.diagnosis.id] }
    : { phase: [shownPhase(summary)] };
}

function describeHealth({ argoCd, argoCdUnread }: Evidence): string | false {
  return argoCdUnread
    ? 'Its components are not checked.'
    : Boolean(argoCd?.components.length) &&
        'The components that are switched on are healthy.';
}

function describe({ summary, evidence }: News): string {
  const { diagnosis, explanation, facts, warnings = [] } = summary;
  if (!diagnosis) {
    const values = facts
      .filter(({ value }) => value && typeof value === 'string')
      .map(({ label, value }) => `${label}: ${value}`)
      .join(', ');
    return [
      explanation,
      describeHealth(evidence),
      ...warnings.map(each => each.summary),
      values,
    ]
      .filter(Boolean)
      .join(' ');
  }
  const doubt = {
    certain: '',
    likely: 'The likely cause: ',
    possible: 'A possible cause: ',
  }[diagnosis.certainty];
  const fixer = diagnosis.fixer === 'owner' ? 'your team' : 'the platform team';
  // The summary names only those with the gravest kind of fault.
  const broken = (evidence.argoCd?.components ?? [])
    .filter(({ id }) => diagnosis.components?.includes(id))
    .map(({ title, state }) => `${title} (${state})`);
  const all = broken.length > 1 ? ` Not healthy: ${broken.join(', ')}.` : '';
  return `${doubt}${diagnosis.summary}${all} Next, for ${fixer}: ${diagnosis.nextStep}`;
}

/** For a resource that is ready, blocked, or merely exists. Nothing if it has no owner. */
export function messageFor(
  news: News,
  { registry, entities }: Services<'registry' | 'entities'>,
): Message | undefined {
  const { entry, summary } = news;
  const { target, profile } = registry.resolve(entry.ref);
  const owner = recipientOf(entry, target);
  if (!owner) {
    return undefined;
  }
  const name = entry.ref.name.slice(0, MAX_NAME_LENGTH);
  const state = shownPhase(summary).toLowerCase();
  return {
    recipients: { type: 'entity', entityRef: owner },
    payload: {
      title: `${upperFirst(profile.noun)} ${name} ${summary.unverified ? state : `is ${state}`}`,
      description: describe(news),
      link: linkTo(entities.refOf(entry.ref)),
      severity: summary.phase === 'Blocked' ? 'high' : 'normal',
      topic: state,
    },
    subject: {
      name,
      noun: profile.noun,
      filter: { owner: [owner], ...filterFor(news) },
    },
  };
}
