import type { Finding } from '../findings/Finding';
import { isJsonObject } from './json';
import type { SourceDocument } from './readYaml';

const WHOLE: Finding = { severity: 'info', code: '', path: '', message: '' };

/** The items of a `List`, as kubectl prints one, are documents in their own right. */
export function unpackList(list: SourceDocument): SourceDocument[] {
  const { kind, items } = list.value;
  if (
    typeof kind !== 'string' ||
    !kind.endsWith('List') ||
    !Array.isArray(items)
  ) {
    return [list];
  }
  const locateIn = (index: number, finding: Finding): Finding => ({
    ...list.locate({ ...finding, path: `items[${index}].${finding.path}` }),
    path: finding.path,
  });
  const starts = items.map((_, index) => locateIn(index, WHOLE).line ?? 0);
  return items.flatMap((value, index) => {
    const [start, next = Infinity] = starts.slice(index, index + 2);
    const misreadings = list.misreadings.filter(
      ({ line = 0 }) => line === start || (line > start && line < next),
    );
    return isJsonObject(value)
      ? unpackList({
          value,
          misreadings,
          locate: finding => locateIn(index, finding),
        })
      : [];
  });
}
