import type { JsonObject, JsonValue } from '@backstage/types';
import isEqual from 'lodash/isEqual';
import {
  type Document,
  type ParsedNode,
  isAlias,
  isMap,
  isSeq,
  visit,
} from 'yaml';
import type { PathSegments } from '../../findings/fieldPath';
import { isJsonObject, own } from '../json';
import { CollectionEditor } from './CollectionEditor';
import { type Collection, entriesOf, isBlockCollection } from './entries';
import { type Splice, columnOf } from './splices';
import { ValueWriter, hasEntries } from './ValueWriter';

/** One step toward the wanted value, or the field that an anchor or alias keeps from changing alone. */
export type Step = { path: PathSegments } & (
  { splices: Splice[] } | { shared: string }
);

function indentOf(root: Collection, text: string): number {
  const nested = entriesOf(root, text).find(
    ({ node }) => isMap(node) && isBlockCollection(node),
  );
  const column = (node: ParsedNode): number => columnOf(text, node.range[0]);
  return nested?.node ? column(nested.node) - column(root) : 2;
}

/** Finds the smallest change to a document's text that brings its value closer to another. */
export class DocumentEditor {
  private readonly writer: ValueWriter;
  private readonly root: Collection;
  private readonly aliased = new Set<string>();

  constructor(
    document: Document.Parsed,
    private readonly text: string,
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

  /** The two values must differ. */
  step(now: JsonObject, wanted: JsonObject): Step {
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
  ): Step {
    // Additions go first, so that a mapping never runs empty on the way.
    const key = [...Object.keys(wanted), ...Object.keys(now)].find(
      each => !isEqual(own(now, each), own(wanted, each)),
    )!;
    const path = [...parent, key];
    const index = editor.entries.findIndex(entry => entry.key === key);
    const value = own(wanted, key);
    if (index >= 0) {
      return this.atEntry(editor, index, own(now, key), value, path);
    }
    return value === undefined
      ? { path, shared: '<<' }
      : { path, splices: editor.add(editor.entries.length, value, key) };
  }

  private inList(
    editor: CollectionEditor,
    now: JsonValue[],
    wanted: JsonValue[],
    parent: PathSegments,
  ): Step {
    const differs = now.findIndex((item, at) => !isEqual(item, wanted[at]));
    const index = differs < 0 ? now.length : differs;
    const path = [...parent, index];
    const comesLater = (item: JsonValue, list: JsonValue[]): boolean =>
      list.slice(index + 1).some(other => isEqual(other, item));
    if (
      wanted.length > now.length &&
      (differs < 0 || comesLater(now[index], wanted))
    ) {
      return { path, splices: editor.add(index, wanted[index]) };
    }
    const gone = wanted.length < now.length && comesLater(wanted[index], now);
    return this.atEntry(
      editor,
      index,
      now[index],
      gone ? undefined : wanted[index],
      path,
    );
  }

  private atEntry(
    editor: CollectionEditor,
    index: number,
    now: JsonValue | undefined,
    wanted: JsonValue | undefined,
    path: PathSegments,
  ): Step {
    const { node } = editor.entries[index];
    const anchor = node && !isAlias(node) ? node.anchor : undefined;
    if (anchor && this.aliased.has(anchor)) {
      return { path, shared: `&${anchor}` };
    }
    if (wanted === undefined) {
      return { path, splices: editor.remove(index) };
    }
    if (hasEntries(wanted) && now && hasEntries(now)) {
      if (isMap(node) && isJsonObject(now) && isJsonObject(wanted)) {
        return this.inMap(this.editorOf(node), now, wanted, path);
      }
      if (isSeq(node) && Array.isArray(now) && Array.isArray(wanted)) {
        return this.inList(this.editorOf(node), now, wanted, path);
      }
    }
    return { path, splices: editor.replace(index, wanted) };
  }
}
