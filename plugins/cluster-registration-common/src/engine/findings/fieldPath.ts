export type PathSegments = readonly (string | number)[];

const PLAIN_KEY = /^[A-Za-z_][\w-]*$/;
const SEGMENT = /\[(\d+)\]|\[("(?:[^"\\]|\\.)*")\]|([^.[\]]+)/g;

/** Writes a field's path the way findings name it. */
export function formatPath(segments: PathSegments): string {
  return segments
    .map((segment, index) => {
      if (typeof segment === 'number' || !PLAIN_KEY.test(segment)) {
        return `[${JSON.stringify(segment)}]`;
      }
      return index === 0 ? segment : `.${segment}`;
    })
    .join('');
}

/** The reverse of {@link formatPath}. */
export function parsePath(path: string): PathSegments {
  return Array.from(path.matchAll(SEGMENT), ([, index, quoted, plain]) =>
    plain === undefined ? JSON.parse(index ?? quoted) : plain,
  );
}

/** Whether `path` is `parent` or lies inside it. */
export function isWithin(path: string, parent: string): boolean {
  return (
    path === parent ||
    path.startsWith(`${parent}.`) ||
    path.startsWith(`${parent}[`)
  );
}

type Tree = { named?: boolean; children: Map<string, Tree> };

/** Makes a test of whether a field is one of these, lies inside one or holds one. */
export function overlapping(
  fields: PathSegments[],
): (segments: PathSegments) => boolean {
  const root: Tree = { children: new Map() };
  for (const segments of fields) {
    let node = root;
    for (const key of segments.map(String)) {
      const child = node.children.get(key) ?? { children: new Map() };
      node.children.set(key, child);
      node = child;
    }
    node.named = true;
  }
  return segments => {
    let node: Tree | undefined = root;
    for (const key of segments) {
      node = node.children.get(String(key));
      if (!node || node.named) {
        return Boolean(node);
      }
    }
    return segments.length > 0;
  };
}
