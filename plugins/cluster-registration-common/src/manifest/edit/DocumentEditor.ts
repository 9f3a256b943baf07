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
import { schemaAt } from '../../profile/definition/schemaAt';
import type { Schema } from '../../schema/Schema';
import { isJsonObject, own } from '../json';
import { CollectionEditor } from './CollectionEditor';
import { type Collection, entriesOf, isBlockCollection } from './entries';
import { nextListEdit } from './nextListEdit';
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
    const edit = nextListEdit(now, wanted, schemaAt(this.schema, parent));
    const { action, index } = edit;
    const path = [...parent, index];
    if (edit.action === 'add') {
      return { path, splices: editor.add(index, wanted[index]) };
    }
    // An alias must stay below its anchor.
    const moved =
      edit.action === 'move' &&
      this.aliased.size === 0 &&
      editor.move(edit.from, index);
    if (moved) {
      return { path, splices: moved };
    }
    const value = action === 'remove' ? undefined : wanted[index];
    return this.atEntry(editor, index, now[index], value, path);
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
