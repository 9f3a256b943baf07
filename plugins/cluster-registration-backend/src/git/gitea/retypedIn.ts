import { createInterface } from 'node:readline';
import { Readable } from 'node:stream';
import type { GiteaApi } from './GiteaApi';

// A change of type shows as a removal and an addition, so both sides have one path.
const HEADER = /^diff --git "?a\/(.+?)"? "?b\/\1"?$/;
const LINK_OR_SUBMODULE = /^(?:new|deleted) file mode 1[26]0000$/;

/** The paths where a commit adds or removes a link or a submodule. */
export async function retypedIn(
  api: GiteaApi,
  commit: string,
): Promise<string[]> {
  const input = Readable.from(api.download(`/git/commits/${commit}.diff`), {
    objectMode: false,
  });
  const paths: string[] = [];
  let header = '';
  for await (const line of createInterface({ input, crlfDelay: Infinity })) {
    if (line.startsWith('diff --git ')) {
      header = line;
    } else if (LINK_OR_SUBMODULE.test(line)) {
      paths.push(...(HEADER.exec(header)?.slice(1) ?? []));
    }
  }
  return paths;
}
