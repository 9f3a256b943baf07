import type { FleetEntry } from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';
import type { FleetIndex } from '../../fleet/FleetIndex';
import type { Holding } from './Holding';

/**
 * As in "the cluster a uses". Of a rival that the reader may not see, it tells only that there is one.
 *
 * @param maySee - gets the rival's entry, if it has one
 */
export function describeRival(
  { of, name, askedIn }: Holding,
  fleet: FleetIndex,
  maySee: (entry: FleetEntry | undefined) => boolean,
): string {
  const served = typeof of !== 'string';
  const noun = served ? fleet.profile(of.profile).noun : of;
  const seen = maySee(served ? fleet.get(of) : undefined);
  const who = seen ? `the ${noun} ${name}` : `another ${noun}`;
  if (!askedIn) {
    return `${who} uses`;
  }
  if (askedIn === 'request') {
    return `${who} is about to get`;
  }
  return `${seen ? `the pull request ${askedIn.url}` : 'an open pull request'} gives ${who}`;
}
