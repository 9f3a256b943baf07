import type { JsonObject, JsonValue } from '@backstage/types';
import {
  type ChangeDraft,
  type Finding,
  type PathSegments,
  type Schema,
  applyDefaults,
  applyMergePatch,
  checkSeen,
  fieldAt,
  fieldSchema,
  isWithin,
  itemsByKey,
  listOf,
  mergeLists,
  parsePath,
  patchOfFields,
  resolveItems,
  unseen,
  valueAt,
} from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';
import { itemEdits } from './itemEdits';
import { patchBetween } from './patchBetween';

/** Edits that were made on an earlier version of a manifest. */
type Edits = {
  latest: JsonObject;
  patch: JsonObject;
  /** What they come to on the latest. */
  draft: Pick<ChangeDraft, 'changes' | 'findings'>;
  seen: JsonObject;
};

const isItemGone = ({ code, severity }: Finding): boolean =>
  code === 'no-such-item' && severity === 'error';

/** Whether someone else's edit has brought it about. */
export const isConflict = (finding: Finding): boolean =>
  finding.code === 'moved-on' || isItemGone(finding);

export function conflictsOf({ draft, seen }: Edits): Finding[] {
  return [
    ...checkSeen(draft.changes, seen),
    ...draft.findings.filter(isItemGone),
  ];
}

/** The merged list, or for a keyed one the edits that merge it. */
function mergeList(
  lists: Parameters<typeof mergeLists>[0],
  list: Schema,
): JsonValue | undefined {
  const inPlace = mergeLists(lists, list);
  const ours = itemsByKey(lists.ours, list);
  if (!ours || (inPlace && itemsByKey(inPlace, list))) {
    return inPlace;
  }
  const base = itemsByKey(lists.base, list);
  // The base has its defaults filled in, which a new item must not gain.
  const comparable = [...ours].map(([key, item]) =>
    base?.has(key) ? applyDefaults(item, list.items ?? {}) : item,
  );
  return itemEdits(lists.base, comparable, list);
}

function leftOutAt(path: string, why: string, edit?: JsonValue): Finding {
  return {
    severity: 'warning',
    code: 'left-out',
    path,
    message: `${why}, so your edit is left out.`,
    hint: `Yours was ${JSON.stringify(edit ?? [])}.`,
  };
}

/**
 * Carries edits over to the latest version. They replace only the values that
 * the person edited, and any that cannot be carried over is given back in words.
 */
export function keepEdits(
  { latest, patch, draft, seen }: Edits,
  schema: Schema,
): { patch: JsonObject; leftOut: Finding[] } {
  const leftOut: Finding[] = [];
  let result = latest;
  const apply = (edit: JsonObject): void => {
    const resolved = resolveItems(result, edit, schema);
    result = applyMergePatch(result, resolved.patch);
    for (const { path } of resolved.findings.filter(isItemGone)) {
      const lost = valueAt(edit, parsePath(path));
      leftOut.push(leftOutAt(path, 'Someone has removed this item', lost));
    }
  };
  const put = (segments: PathSegments, value: JsonValue = null): void =>
    apply(patchOfFields([{ segments, value }]));

  apply(patch);
  for (const { path, from, to } of unseen(draft.changes, seen)) {
    const segments = parsePath(path);
    const ours = fieldAt(result, segments, schema) ?? to;
    const theirs = fieldAt(latest, segments, schema);
    if (!Object.keys(seen).some(edited => isWithin(path, edited))) {
      put(segments, theirs);
    } else if (Array.isArray(from) || Array.isArray(to)) {
      const found = fieldSchema(schema, segments);
      const list = 'schema' in found ? found.schema : {};
      const merged = mergeList(
        {
          base: listOf(seen[path]),
          ours: listOf(ours),
          theirs: listOf(theirs ?? from),
        },
        list,
      );
      put(segments, theirs);
      if (merged) {
        put(segments, merged);
      } else {
        const why = 'Someone has edited the same items of this list';
        leftOut.push(leftOutAt(path, why, ours));
      }
    }
  }
  return { patch: patchBetween(latest, result, schema), leftOut };
}
