import { uniq } from 'lodash';
import type { GithubApi } from './GithubApi';

type ChangedFile = { filename: string; previous_filename?: string };

// A comparison stops at this many files without saying so.
const MAX_COMPARED_FILES = 300;

/** The words of a comparison's 404 for two histories that never meet. */
export const NO_COMMON_ANCESTOR = /no common ancestor/i;

export function pathsOf(files: ChangedFile[]): string[] {
  return uniq(
    files.flatMap(file => [
      file.filename,
      file.previous_filename ?? file.filename,
    ]),
  );
}

/** Gives no paths when there may be more than GitHub lists. */
export async function compare(
  { octokit, at }: GithubApi,
  from: string,
  to: string,
): Promise<{ ancestor: string; paths?: string[] }> {
  // The page size limits the commits. The first page has all the files.
  const { data } = await octokit.rest.repos.compareCommitsWithBasehead({
    ...at,
    basehead: `${from}...${to}`,
    per_page: 1,
  });
  const { files } = data;
  return {
    ancestor: data.merge_base_commit.sha,
    paths:
      files && files.length < MAX_COMPARED_FILES ? pathsOf(files) : undefined,
  };
}
