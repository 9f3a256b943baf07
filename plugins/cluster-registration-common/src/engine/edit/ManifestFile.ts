import type { JsonObject } from '@backstage/types';
import type { Finding } from '../findings/Finding';
import { errorAt, quote } from '../findings/findings';
import type { Schema } from '../schema/Schema';
import { ENCRYPTED, isEncrypted } from '../manifest/encrypted';
import { applyMergePatch, isJsonObject } from '../manifest/json';
import { readYaml } from '../manifest/readYaml';
import { type Edited, rewriteDocument } from './rewriteDocument';

/** Names one document of a file. One that leaves out its namespace matches any. */
export type DocumentSelector = {
  kind: string;
  name: string;
  namespace?: string;
  /** Tells two kinds of one name apart. */
  apiVersion?: string;
};

type Piece = { text: string; value?: JsonObject; unreadable?: Finding };

// No scalar may hold these markers at the start of a line, so the text can be split without parsing it.
const BOUNDARY =
  /(?<=[\r\n])(?=\ufeff?---(?:\s|$))|(?<=[\r\n]\.\.\.[ \t]*\r?\n)/;

const metadataOf = ({ value }: Piece): JsonObject =>
  isJsonObject(value?.metadata) ? value.metadata : {};

function readPiece(text: string): Piece {
  const { documents, findings } = readYaml(text);
  return { text, value: documents[0]?.value, unreadable: findings[0] };
}

/**
 * A YAML or JSON file whose documents can be changed or removed, with every
 * other byte left as it is. A method that finds a problem changes nothing.
 */
export class ManifestFile {
  private readonly pieces: Piece[];
  private readonly byName = new Map<unknown, Piece[]>();

  constructor(text: string) {
    // A comment may touch any --- but the first, which a removal can make of it.
    this.pieces = text
      .replace(/(?<=\n---)#/g, ' #')
      .split(BOUNDARY)
      .map(readPiece);
    for (const piece of this.pieces) {
      const { name } = metadataOf(piece);
      this.byName.set(name, [...(this.byName.get(name) ?? []), piece]);
    }
  }

  get text(): string {
    return this.pieces.map(({ text }) => text).join('');
  }

  /** Whether only comments and markers are left. */
  get isEmpty(): boolean {
    return this.text.replace(/#.*|^\ufeff?(?:---|\.\.\.)/gm, '').trim() === '';
  }

  /** Applies a JSON merge patch to one document. The schema tells the items of keyed lists apart. */
  edit(
    selector: DocumentSelector,
    patch: JsonObject,
    schema?: Schema,
  ): Finding | undefined {
    const { piece, problem } = this.find(selector);
    if (!piece?.value) {
      return problem;
    }
    if (isEncrypted(piece.value)) {
      return ENCRYPTED;
    }
    const wanted = applyMergePatch(piece.value, patch);
    const edited = rewriteDocument(piece.text, piece.value, wanted, schema);
    if (edited.problem) {
      return edited.problem;
    }
    Object.assign(piece, { text: edited.text, value: wanted });
    return undefined;
  }

  remove(selector: DocumentSelector): Finding | undefined {
    const { piece, problem } = this.find(selector);
    // One checksum covers all the documents of a file.
    const encrypted = ({ value }: Piece): boolean => isEncrypted(value ?? {});
    if (piece && encrypted(piece) && this.pieces.filter(encrypted).length > 1) {
      return ENCRYPTED;
    }
    if (piece) {
      const isFirst = piece === this.pieces[0];
      piece.text = isFirst && piece.text.startsWith('\ufeff') ? '\ufeff' : '';
      piece.value = undefined;
    }
    return problem;
  }

  private find({ kind, name, namespace, apiVersion }: DocumentSelector): {
    piece?: Piece;
    problem?: Finding;
  } {
    const named = (this.byName.get(name) ?? []).filter(
      ({ value }) =>
        value?.kind === kind &&
        (!apiVersion || value.apiVersion === apiVersion),
    );
    const inNamespace = (wanted: string | undefined): Piece[] =>
      named.filter(
        piece => (metadataOf(piece).namespace ?? undefined) === wanted,
      );
    const exact = namespace ? inNamespace(namespace) : named;
    const found = exact.length ? exact : inNamespace(undefined);
    if (found.length === 1) {
      return { piece: found[0] };
    }
    const what = `the ${kind} ${quote(name)}`;
    const isListed = ({ value }: Piece): boolean =>
      Array.isArray(value?.items) &&
      value.items.some(
        item =>
          isJsonObject(item) &&
          item.kind === kind &&
          metadataOf({ text: '', value: item }).name === name,
      );
    if (found.length === 0 && this.pieces.some(isListed)) {
      const message = `The file holds ${what} as an item of a List, which the portal does not edit.`;
      const hint = 'Make it a document of its own, or edit the file by hand.';
      return { problem: errorAt('', 'in-a-list', message, hint) };
    }
    const unreadable = this.pieces.find(piece => piece.unreadable)?.unreadable;
    const problem = found.length
      ? errorAt(
          '',
          'duplicate',
          `The file holds ${what} more than once.`,
          'Keep one.',
        )
      : errorAt(
          '',
          'not-in-file',
          `The file does not hold ${what}.`,
          unreadable && `A part of it cannot be read: ${unreadable.message}`,
        );
    return { problem };
  }
}

/**
 * Applies a JSON merge patch to one document of a file. For many edits of one
 * file, {@link ManifestFile} reads it only once.
 */
export function editManifest(
  text: string,
  selector: DocumentSelector,
  patch: JsonObject,
): Edited {
  const file = new ManifestFile(text);
  const problem = file.edit(selector, patch);
  return problem ? { problem } : { text: file.text };
}

/** Removes one document of a file. The text is empty when no other is left. */
export function removeManifest(
  text: string,
  selector: DocumentSelector,
): Edited {
  const file = new ManifestFile(text);
  const problem = file.remove(selector);
  return problem ? { problem } : { text: file.isEmpty ? '' : file.text };
}
