import { InputError } from '@backstage/errors';
import {
  type FleetFilter,
  type ResourceRef,
  asksArgoCd,
  checkInput,
  errorAt,
  formatResourceRef,
  someNames,
} from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';
import { uniq } from 'lodash';
import type { Caller } from '../../auth/Caller';
import { selectEntries } from '../../status/query/selectEntries';
import type { Services } from '../../status/Services';
import { refusal } from '../refusal';
import type { Change } from './parseChange';

// A plan repeats the patch for each resource.
const MAX_VALUES = 500_000;
const MAX_CHARACTERS = 20_000_000;

function checkSize(patch: Change['patch'], selected: number): void {
  const problem = checkInput(
    { patch },
    {
      values: Math.floor(MAX_VALUES / selected),
      characters: Math.floor(MAX_CHARACTERS / selected),
    },
  );
  if (problem) {
    const hint = `That is the limit for ${selected} resources. Select fewer, or change less at a time.`;
    throw refusal([{ ...problem, hint }]);
  }
}

/** Those of which Argo CD says nothing would be skipped unseen. */
async function checkArgoCdIsRead(
  filter: FleetFilter,
  caller: Caller,
  services: Services<'registry' | 'rows'>,
): Promise<void> {
  const unchecked = await selectEntries(
    { ...filter, version: [], health: ['unchecked'] },
    caller,
    services,
  );
  if (unchecked.length) {
    const names = someNames(unchecked.map(({ ref }) => ref.name));
    throw refusal([
      errorAt(
        'filter',
        'components-unchecked',
        `Argo CD is not read for ${names}, so a filter by health or version cannot tell whether to select them.`,
        'Select by something else, or only in targets where it is read.',
      ),
    ]);
  }
}

/** A repository that cannot be read fails the request, as its resources would be skipped unseen. */
export async function select(
  { refs, filter = {}, except = [], patch, refresh }: Change,
  caller: Caller,
  services: Services<'registry' | 'rows'>,
): Promise<ResourceRef[]> {
  const named = refs?.map(({ target }) => target) ?? filter.target ?? [];
  const targets = named.length
    ? uniq(named).map(id => services.registry.target(id))
    : services.registry.targets;
  await Promise.all(
    targets.map(({ repository }) => repository.catchUp({ refresh })),
  );

  if (asksArgoCd(filter)) {
    await checkArgoCdIsRead(filter, caller, services);
  }
  const selected =
    refs ??
    (await selectEntries(filter, caller, services)).map(({ ref }) => ref);
  checkSize(patch, selected.length);
  const namesOf = (ref: ResourceRef): string[] => [
    ref.name,
    formatResourceRef(ref),
  ];
  // A misspelt exception would change the very one that was to be spared.
  const known = new Set(selected.flatMap(namesOf));
  const stray = except.find(name => !known.has(name));
  if (stray !== undefined) {
    throw new InputError(
      `except: ${JSON.stringify(stray.slice(0, 200))} is not among the selected.`,
    );
  }
  const spared = new Set(except);
  return selected.filter(ref => !namesOf(ref).some(name => spared.has(name)));
}
