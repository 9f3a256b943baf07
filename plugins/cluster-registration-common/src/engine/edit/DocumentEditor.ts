import type { JsonObject, JsonValue } from '@backstage/types';
import isEqual from 'lodash/isEqual';
import range from 'lodash/range';
import union from 'lodash/union';
import {
  type Document,
  type ParsedNode,
  isAlias,
  isMap,
  isSeq,
  visit,
} from 'yaml';
import type { Finding } from '../findings/Finding';
import type { PathSegments } from '../findings/fieldPath';
import { checkNumbers } from '../manifest/checkNumbers';
import { schemaAt } from '../schema/schemaAt';
import type { Schema } from '../schema/Schema';
import { buildObject, isJsonObject, own } from '../manifest/json';
import { CollectionEditor } from './CollectionEditor';
import { type Collection, entriesOf, isBlockCollection } from './entries';
import { nextListEdit } from './nextListEdit';
import { type Splice, columnOf } from './splices';
import { ValueWriter, hasEntries } from './ValueWriter';

/** One step toward the wanted value, or the field that an anchor or alias keeps from changing alone. */
export type EditStep = { path: PathSegments } & (
  { splices: Splice[] } | { shared: string } | { problem: Finding }
);

function indentOf(root: Collection, text: string): number {
  const nested = entriesOf(root, text).find(
    ({ node }) => isMap(node) && isBlockCollection(node),
  );
  const column = (node: ParsedNode): number => columnOf(text, node.range[0]);
  return nested?.node ? column(nested.node) - column(root) : 2;
}

/** A value may come from the file itself, as that of a moved item does, and was rounded when it was read. */
function writing(
  value: JsonValue,
  path: PathSegments,
  splices: Splice[],
): EditStep[] {
  const [problem] = checkNumbers(value);
  return [problem ? { path, problem } : { path, splices }];
}

/** Removing the last entry takes the comma of the one before it, so it waits for the others. */
function lastAlone<T>(removed: T[], last: T | undefined): T[] {
  return removed.length > 1 ? removed.filter(each => each !== last) : removed;
}

/** Finds the smallest change to a document's text that brings its value closer to another. */
export class DocumentEditor {
  private readonly writer: ValueWriter;
  private readonly root: Collection;
  private readonly aliased = new Set<string>();

  constructor(
    document: Document.Parsed,
    private readonly text: string,
    private readonly schema: Schema = {},
  ) {
    this.root = document.contents as Collection;
    this.writer = new ValueWriter({
      json: Boolean(this.root.flow),
      indent: indentOf(this.root, text),
    });
    visit(document, {
      Alias: (_key, { source }) => void this.aliased.add(source),
    });
  }

  /** As many as can be taken without reading the text again. The two values must differ. */
  steps(now: JsonObject, wanted: JsonObject): EditStep[] {
    return this.inMap(this.editorOf(this.root), now, wanted, []);
  }

  private editorOf(collection: Collection): CollectionEditor {
    return new CollectionEditor(collection, this.text, this.writer);
  }

  private inMap(
    editor: CollectionEditor,
    now: JsonObject,
    wanted: JsonObject,
    parent: PathSegments,
  ): EditStep[] {
    const indexes = new Map(editor.entries.map(({ key }, at) => [key, at]));
    const keys = union(Object.keys(wanted), Object.keys(now)).filter(
      key => !isEqual(own(now, key), own(wanted, key)),
    );
    const at = (key: string): EditStep[] => {
      const [index, path] = [indexes.get(key), [...parent, key]];
      return index === undefined
        ? [{ path, shared: '<<' }]
        : this.atEntry(editor, index, own(now, key), own(wanted, key), path);
    };
    const staying = keys.filter(key => own(wanted, key) !== undefined);
    const changed = staying.filter(key => indexes.has(key));
    if (changed.length) {
      return changed.flatMap(at);
    }
    // Additions go before removals, so that a mapping never runs empty on the way.
    if (staying.length) {
      const added = buildObject(staying, key => own(wanted, key));
      const splices = editor.add(editor.entries.length, added);
      return writing(added, [...parent, staying[0]], splices);
    }
    return lastAlone(keys, editor.entries.at(-1)?.key).flatMap(at);
  }

  private inList(
    editor: CollectionEditor,
    now: JsonValue[],
    wanted: JsonValue[],
    parent: PathSegments,
  ): EditStep[] {
    const edit = nextListEdit(now, wanted, schemaAt(this.schema, parent));
    const { action, index, count = 1 } = edit;
    const path = [...parent, index];
    if (edit.action === 'add') {
      const added = wanted.slice(index, index + count);
      return writing(added, path, editor.add(index, added));
    }
    // An alias must stay below its anchor.
    const moved =
      edit.action === 'move' &&
      this.aliased.size === 0 &&
      editor.move(edit.from, index);
    if (moved) {
      return [{ path, splices: moved }];
    }
    const step = (at: number, value?: JsonValue): EditStep[] =>
      this.atEntry(editor, at, now[at], value, [...parent, at]);
    const run = range(index, index + count);
    return action === 'remove'
      ? lastAlone(run, now.length - 1).flatMap(at => step(at))
      : run
          .filter(at => !isEqual(now[at], wanted[at]))
          .flatMap(at => step(at, wanted[at]));
  }

  private atEntry(
    editor: CollectionEditor,
    index: number,
    now: JsonValue | undefined,
    wanted: JsonValue | undefined,
    path: PathSegments,
  ): EditStep[] {
    const { node } = editor.entries[index];
    const anchor = node && !isAlias(node) ? node.anchor : undefined;
    if (anchor && this.aliased.has(anchor)) {
      return [{ path, shared: `&${anchor}` }];
    }
    if (wanted === undefined) {
      return [{ path, splices: editor.remove(index) }];
    }
    if (hasEntries(wanted) && now && hasEntries(now)) {
      if (isMap(node) && isJsonObject(now) && isJsonObject(wanted)) {
        return this.inMap(this.editorOf(node), now, wanted, path);
      }
      if (isSeq(node) && Array.isArray(now) && Array.isArray(wanted)) {
        return this.inList(this.editorOf(node), now, wanted, path);
      }
    }
    return writing(wanted, path, editor.replace(index, wanted));
  }
}
