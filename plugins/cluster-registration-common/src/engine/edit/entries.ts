import {
  type CST,
  type ParsedNode,
  Scalar,
  type YAMLMap,
  type YAMLSeq,
  isCollection,
  isMap,
  isScalar,
} from 'yaml';
import { kubernetesKey } from '../manifest/kubernetesScalars';

export type Collection = YAMLMap.Parsed | YAMLSeq.Parsed;

/** Where one pair of a mapping, or one item of a list, stands in the text. */
export type CollectionEntry = {
  /** Absent in a list. */
  key?: string;
  node: ParsedNode | null;
  start: number;
  /** Just after its colon or dash. */
  afterMark: number;
  /** Of its value, before any comment. */
  end: number;
};

export const isBlockScalar = (node: ParsedNode | null): node is Scalar.Parsed =>
  isScalar(node) &&
  (node.type === Scalar.BLOCK_LITERAL || node.type === Scalar.BLOCK_FOLDED);

export const isBlockCollection = (
  node: ParsedNode | null,
): node is Collection => isCollection(node) && !node.flow;

/** The parser's own ranges take in the comments and blank lines that follow a block. */
function endOf(
  node: ParsedNode | null,
  afterMark: number,
  text: string,
): number {
  if (!node || node.range[0] === node.range[1]) {
    return afterMark;
  }
  const [start, end] = node.range;
  if (isBlockScalar(node)) {
    const source = text.slice(start, end);
    const keepsBlankLines = /^[|>]\d?\+/.test(source);
    return (
      start + source.replace(keepsBlankLines ? /\n$/ : /(?:\n *)+$/, '').length
    );
  }
  return isBlockCollection(node) ? entriesOf(node, text).at(-1)!.end : end;
}

const markIn = (
  tokens: CST.SourceToken[] | undefined,
  type: string,
): number | undefined => tokens?.find(token => token.type === type)?.offset;

/** Needs a tree that was parsed with its source tokens. */
export function entriesOf(
  collection: Collection,
  text: string,
): CollectionEntry[] {
  if (isMap(collection)) {
    return collection.items.map(({ key, value, srcToken }) => {
      const colon = markIn(srcToken?.sep, 'map-value-ind');
      const afterMark = colon === undefined ? key.range[1] : colon + 1;
      return {
        key: isScalar(key) ? kubernetesKey(key) : '',
        node: value,
        start: key.range[0],
        afterMark,
        end: endOf(value, afterMark, text),
      };
    });
  }
  const dashes = collection.flow
    ? []
    : (collection.srcToken as CST.BlockSequence).items.flatMap(
        item => markIn(item.start, 'seq-item-ind') ?? [],
      );
  return collection.items.map((node, index) => {
    const start = dashes[index] ?? node.range[0];
    const afterMark = collection.flow ? start : start + 1;
    return { node, start, afterMark, end: endOf(node, afterMark, text) };
  });
}
