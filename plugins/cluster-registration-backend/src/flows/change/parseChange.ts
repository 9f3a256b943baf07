import { InputError } from '@backstage/errors';
import type { JsonObject } from '@backstage/types';
import {
  type ChangeDraft,
  type ChangeRequest,
  type FleetFilter,
  OWNER_ANNOTATION,
  OWNER_PATH,
  type ResourceRef,
  fieldsOfPatch,
  formatPath,
  isComponentIn,
  normalizeOwner,
  parseChangeRequest,
  parsePath,
  parseRef,
  patchOfFields,
} from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';
import type { Freshness } from '../../indexes/repository/RepositoryIndex';

/** A request whose owner is part of its patch. */
export type Change = Omit<ChangeRequest, 'resources' | 'owner' | 'patch'> &
  Freshness & {
    refs?: ResourceRef[];
    patch: JsonObject;
  };

function refuseUnstable(criteria: string[]): void {
  if (criteria.length) {
    throw new InputError(
      `filter: Earlier waves could drop out of a selection by ${criteria.join(', ')}, and would no longer hold back later ones. Select by something that this change leaves alone, or by name.`,
    );
  }
}

/** The patch alone does not tell which label switches which component: a resource's catalogue does. */
export function checkStaysSelected(
  { component = [], label = [] }: FleetFilter,
  { changes, consequences }: ChangeDraft,
): void {
  const keys = changes.map(({ path }) => parsePath(path).at(-1));
  const switched = consequences.flatMap(each => each.component ?? []);
  refuseUnstable([
    ...component.filter(name => switched.some(isComponentIn([name]))),
    ...label.filter(pair => keys.includes(pair.split('=')[0])),
  ]);
}

/** A wave waits for the earlier ones, which therefore have to stay selected. */
function checkSelectionIsStable(filter: FleetFilter, patch: JsonObject): void {
  const named = fieldsOfPatch(patch).map(({ segments }) => segments);
  const names = (ending: string): boolean =>
    named.some(segments => `.${segments.join('.')}`.endsWith(`.${ending}`));
  const unstable = [
    ...(['phase', 'health', 'version', 'diagnosis'] as const).filter(
      field => filter[field]?.length,
    ),
    ...(filter.owner?.length && names(OWNER_ANNOTATION) ? ['owner'] : []),
    ...(filter.component ?? []).filter(
      id => names(id) || names(id.replace(/^.*\./, '')),
    ),
    ...(filter.label ?? []).filter(label => names(label.split('=')[0])),
  ];
  refuseUnstable(unstable);
}

export function parseChange(body: unknown): Change {
  const { resources = [], owner, ...rest } = parseChangeRequest(body);
  if (resources.length > 0 === (rest.filter !== undefined)) {
    throw new InputError('Give either resources or a filter.');
  }
  const handOver = { metadata: { annotations: { [OWNER_ANNOTATION]: owner } } };
  const patch = patchOfFields(
    [...fieldsOfPatch(rest.patch ?? {}), ...fieldsOfPatch(handOver)].map(
      ({ segments, value }) => ({
        segments,
        value:
          formatPath(segments) === OWNER_PATH && typeof value === 'string'
            ? (normalizeOwner(value) ?? value)
            : value,
      }),
    ),
  );
  const { filter } = rest;
  if (filter && rest.waveSize) {
    checkSelectionIsStable(filter, patch);
  }
  return {
    ...rest,
    patch,
    refs: filter ? undefined : [...new Set(resources)].map(parseRef),
  };
}
