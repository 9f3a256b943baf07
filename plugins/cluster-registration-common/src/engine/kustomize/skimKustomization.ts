const LISTS = ['resources', 'bases'];
const PATCHES = ['path', 'patchesStrategicMerge'];

/**
 * The files that a kustomization names, from a text that is not valid YAML. In
 * doubt a file is no patch, as a patch's resources would count as absent.
 */
export function skimKustomization(text: string): {
  listed: string[];
  patches: string[];
} {
  const listed: string[] = [];
  const patches: string[] = [];
  let field = '';
  for (const [, word, colon] of text
    .replace(/(?<!\S)#.*/g, '')
    .matchAll(/([^\s"',:[\]{}]+)["']?(:(?!\/))?/g)) {
    if (word === '-') {
      continue;
    }
    if (colon || LISTS.includes(word)) {
      field = word;
    } else if (LISTS.includes(field)) {
      listed.push(word);
    } else if (PATCHES.includes(field) && /\.(?:ya?ml|json)$/.test(word)) {
      patches.push(word);
    } else {
      field = '';
    }
  }
  return { listed, patches };
}
