import type { Client } from './Client';
import { creation, type Place, refOf } from './requests';

const API = '/cluster-registration';

export function readUntilReady(client: Client, place: Place): Promise<void> {
  return client.read<{ summary?: { phase: string } }>(
    'wait until ready',
    `${API}/resources/${refOf(place)}`,
    // A replica that has just started knows no resource yet.
    ({ summary }) => summary?.phase === 'Ready',
  );
}

/** One of the reads that the portal's pages make. */
export function readSomething(client: Client, own: Place[]): Promise<void> {
  const { random } = client;
  const fresh = { name: client.unique(), namespace: 'team-payments' };
  const choices: [operation: string, path: string, body?: object][] = [
    ['read the fleet', `${API}/resources`],
    ['read the pools', `${API}/pools`],
    ['plan', `${API}/requests/plans`, creation(fresh, 'none').body],
  ];
  if (own.length) {
    const place = random.pick(own);
    choices.push(
      ['read a status', `${API}/resources/${refOf(place)}`],
      ['read a history', `${API}/resources/${refOf(place)}/history`],
      [
        'read an entity',
        `/catalog/entities/by-name/resource/default/${place.name}`,
      ],
    );
  }
  const [operation, path, body] = random.pick(choices);
  return client.read(operation, path, undefined, body);
}
