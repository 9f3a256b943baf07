import { gzipSync } from 'node:zlib';
import { Header, Pax } from 'tar';
import { MODES } from '../../folder/objectIds';
import { type FakeCommit, SUBMODULE } from './FakeGit';

const BLOCK = 512;

function tarEntry(path: string, mode: string, content: Buffer): Buffer[] {
  const linkpath = mode === MODES.link ? content.toString() : undefined;
  const bytes = linkpath ? Buffer.alloc(0) : content;
  const fileType = mode === SUBMODULE ? 'Directory' : 'File';
  const header = new Header({
    path,
    linkpath,
    type: linkpath ? 'SymbolicLink' : fileType,
    mode: 0o664,
    size: bytes.length,
    mtime: new Date(0),
  });
  const block = Buffer.alloc(BLOCK);
  const needsPax = header.encode(block);
  return [
    ...(needsPax ? [new Pax({ path, linkpath }).encode()] : []),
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
  const exported = (path: string, bytes: Buffer): Buffer => {
    if (attributes.has(`${path} export-subst`)) {
      return Buffer.from(bytes.toString().replaceAll('$Format:%H$', commit.id));
    }
    return attributes.has(`${path} eol=crlf`)
      ? Buffer.from(bytes.toString().replaceAll('\n', '\r\n'))
      : bytes;
  };
  const entries = [...commit.files]
    .filter(
      ([path]) =>
        path.startsWith(folder) && !attributes.has(`${path} export-ignore`),
    )
    .flatMap(([path, { mode, bytes }]) =>
      tarEntry(
        `fleet-${commit.id.slice(0, 7)}/${path}`,
        mode,
        exported(path, bytes),
      ),
    );
  const comment = new Pax({ comment: commit.id }, true).encode();
  return gzipSync(
    Buffer.concat([comment, ...entries, Buffer.alloc(2 * BLOCK)]),
  );
}
