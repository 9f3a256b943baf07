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
