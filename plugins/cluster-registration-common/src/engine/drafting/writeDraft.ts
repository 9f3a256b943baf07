import { type Node, isMap, isScalar, parseDocument } from 'yaml';
import { writeYaml } from '../manifest/writeYaml';
import type { CatalogueDraft } from './draftCatalogue';

const HEADER =
  'Drafted from ApplicationSets. Settle what the comments say, and give each component a description.';

/** A name from a file must not end the comment. */
function commentOf(text: string): string {
  return text
    .replace(/[\p{C}\u2028\u2029]+/gu, ' ')
    .replace(/(.{1,90})(?: +|$)/g, '$1\n')
    .trimEnd()
    .replace(/^/gm, ' ');
}

/** The catalogue's file, with each note as a comment above the key that it bears on. */
export function writeDraft({ catalogue, notes }: CatalogueDraft): string {
  const document = parseDocument(writeYaml(catalogue.source));
  document.commentBefore = commentOf(HEADER);
  for (const { at, message } of notes) {
    const parent = document.getIn(at.slice(0, -1), true);
    const node = isMap(parent)
      ? parent.items.find(({ key }) => isScalar(key) && key.value === at.at(-1))
          ?.key
      : document.getIn(at, true);
    const target = (at.length > 0 && (node as Node | undefined)) || document;
    target.commentBefore = [target.commentBefore, commentOf(message)]
      .filter(Boolean)
      .join('\n');
  }
  return document.toString({ lineWidth: 0, doubleQuotedAsJSON: true });
}
