import { type Hash, createHash } from 'node:crypto';

export type GitObject = { mode: string; id: string };

export const MODES = {
  file: '100644',
  executable: '100755',
  link: '120000',
  folder: '40000',
} as const;

/** A repository names all its objects with one algorithm, which the length of any id shows. */
export function startObject(
  kind: 'blob' | 'tree',
  size: number,
  anyId: string,
): Hash {
  return createHash(anyId.length === 64 ? 'sha256' : 'sha1').update(
    `${kind} ${size}\0`,
  );
}

/** The id that Git gives each folder of these files, by a path that is empty or ends in a slash. */
export function treeIds(files: Map<string, GitObject>): Map<string, string> {
  const ids = new Map<string, string>();
  const hashFolder = (
    folder: string,
    inside: [string, GitObject][],
  ): string => {
    // A subfolder's name keeps its slash, as Git sorts it that way.
    const children = new Map<string, [string, GitObject][]>();
    for (const file of inside) {
      const end = file[0].indexOf('/', folder.length) + 1 || undefined;
      const name = file[0].slice(folder.length, end);
      const group = children.get(name) ?? [];
      children.set(name, group);
      group.push(file);
    }
    const rows = Array.from(children, ([name, group]) => {
      const { mode, id } = name.endsWith('/')
        ? { mode: MODES.folder, id: hashFolder(folder + name, group) }
        : group[0][1];
      const label = Buffer.from(`${mode} ${name.replace(/\/$/, '')}\0`);
      return {
        order: Buffer.from(name),
        bytes: [label, Buffer.from(id, 'hex')],
      };
    }).sort((a, b) => Buffer.compare(a.order, b.order));
    const tree = Buffer.concat(rows.flatMap(row => row.bytes));
    const id = startObject('tree', tree.length, inside[0][1].id)
      .update(tree)
      .digest('hex');
    ids.set(folder, id);
    return id;
  };
  if (files.size) {
    hashFolder('', [...files]);
  }
  return ids;
}
