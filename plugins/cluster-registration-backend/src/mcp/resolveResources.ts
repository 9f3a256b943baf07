import {
  InputError,
  NotFoundError,
  ServiceUnavailableError,
} from '@backstage/errors';
import { formatResourceRef } from '@cluster-registration/backstage-plugin-cluster-registration-common';
import { groupBy } from 'lodash';
import type { Caller } from '../auth/Caller';
import { outagesOf } from '../status/query/outagesOf';
import { readableRows } from '../status/query/selectEntries';
import type { Services } from '../status/Services';

const MAX_SHOWN = 10;

/** @param unread - the sources that cannot be read, which may yet hold it */
export function notFound(text: string, unread: string[]): Error {
  const shown = JSON.stringify(text.slice(0, 200));
  return unread.length
    ? new ServiceUnavailableError(
        `Whether ${shown} exists is unknown, as these cannot be read: ${unread.join(', ')}. Try again later.`,
      )
    : new NotFoundError(
        `There is no ${shown} that you may see. Find its name with list.`,
      );
}

/** Replaces each bare name with the reference of the one resource of that name that the caller may read. */
export async function resolveResources(
  texts: string[],
  caller: Caller,
  services: Services<'registry' | 'rows'>,
): Promise<string[]> {
  const names = new Set(texts.filter(text => !text.includes('/')));
  const rows = names.size ? await readableRows(caller, services) : [];
  const byName = new Map(
    Object.entries(
      groupBy(
        rows
          .map(({ entry }) => entry.ref)
          .filter(({ name }) => names.has(name)),
        'name',
      ),
    ),
  );
  return texts.map(text => {
    if (!names.has(text)) {
      return text;
    }
    const refs = byName.get(text)?.map(formatResourceRef) ?? [];
    if (refs.length > 1) {
      throw new InputError(
        `${refs.length} resources are named ${text}. Give one in full: ${refs.slice(0, MAX_SHOWN).join(', ')}.`,
      );
    }
    if (refs.length === 0) {
      const outages = outagesOf({}, caller, services.registry);
      throw notFound(
        text,
        outages
          .filter(({ source }) => source !== 'components')
          .map(({ name }) => name),
      );
    }
    return refs[0];
  });
}
