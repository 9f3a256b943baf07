import type { NotificationSendOptions } from '@backstage/plugin-notifications-node';
import {
  FLEET_FACETS,
  type FleetFilter,
  filterToQuery,
  someNames,
} from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';
import { uniq } from 'lodash';
import type { Message } from './messageFor';

const FLEET_PAGE = '/clusters';

/**
 * One notification for the messages of one cause, which all have the same recipient.
 *
 * @param scope - Backstage replaces an earlier notification that has the same
 */
export function combineMessages(
  messages: Message[],
  scope: string,
): NotificationSendOptions {
  const [{ recipients, payload }] = messages;
  const subjects = messages.flatMap(({ subject }) => subject ?? []);
  if (subjects.length < 2) {
    return { recipients, payload: { ...payload, scope } };
  }
  const [{ name, noun }] = subjects;
  const nouns = subjects.every(each => each.noun === noun)
    ? `${noun}s`
    : 'resources';
  const isAlike = messages.every(
    each => each.payload.description === payload.description,
  );
  const filter: FleetFilter = Object.fromEntries(
    FLEET_FACETS.map(facet => [
      facet,
      uniq(subjects.flatMap(each => each.filter[facet] ?? [])),
    ]),
  );
  const count = subjects.length.toLocaleString('en');
  const state = payload.topic === 'exists' ? 'exist' : `are ${payload.topic}`;
  const names = someNames(subjects.map(each => each.name));
  return {
    recipients,
    payload: {
      ...payload,
      title: `${count} ${nouns} ${state}`,
      description: `${names}. ${isAlike ? '' : `For example, ${name}: `}${payload.description}`,
      link: `${FLEET_PAGE}?${filterToQuery(filter)}`,
      scope,
    },
  };
}
