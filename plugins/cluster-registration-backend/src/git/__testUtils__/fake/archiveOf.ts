import { gzipSync } from 'node:zlib';
import { Header, Pax } from 'tar';
import type { FakeCommit } from './FakeGit';

const BLOCK = 512;

function tarEntry(path: string, bytes: Buffer): Buffer[] {
  const header = new Header({
    path,
    type: 'File',
    mode: 0o664,
    size: bytes.length,
    mtime: new Date(0),
  });
  const block = Buffer.alloc(BLOCK);
  const needsPax = header.encode(block);
  return [
    ...(needsPax ? [new Pax({ path }).encode()] : []),
    block,
    bytes,
    Buffer.alloc((BLOCK - (bytes.length % BLOCK)) % BLOCK),
  ];
}

/** As `git archive` makes it. Of attributes it knows exact paths in the root's file. */
export function archiveOf(commit: FakeCommit, folder: string = ''): Buffer {
  const attributes = new Set(
    commit.files.get('.gitattributes')?.bytes.toString().split('\n'),
  );
  const entries = [...commit.files]
    .filter(
      ([path]) =>
        path.startsWith(folder) && !attributes.has(`${path} export-ignore`),
    )
    .flatMap(([path, { bytes }]) =>
      tarEntry(
        `fleet-${commit.id.slice(0, 7)}/${path}`,
        attributes.has(`${path} export-subst`)
          ? Buffer.from(bytes.toString().replaceAll('$Format:%H$', commit.id))
          : bytes,
      ),
    );
  const comment = new Pax({ comment: commit.id }, true).encode();
  return gzipSync(
    Buffer.concat([comment, ...entries, Buffer.alloc(2 * BLOCK)]),
  );
}
