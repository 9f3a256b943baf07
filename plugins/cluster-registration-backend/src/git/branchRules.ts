import { compilePattern } from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';
import type {
  BranchRule,
  MergeMethod,
} from '@cluster-registration/backstage-plugin-cluster-registration-node/alpha';
import { escapeRegExp } from 'lodash';

export const MERGE_METHODS: MergeMethod[] = ['merge', 'squash', 'rebase'];

export const PATTERN_FIXES = {
  branch: 'Set the target’s pullRequests.branchPrefix to fit.',
  message: 'Set the target’s pullRequests.title or commitMessage to fit.',
};

export const EXEMPT = 'Exempt the portal’s account from that rule.';

export const stopsRequests = (text: string, fix: string): BranchRule => ({
  effect: 'stops-requests',
  text,
  fix,
});
export const stopsAutoMerge = (text: string, fix: string): BranchRule => ({
  effect: 'stops-auto-merge',
  text,
  fix,
});
export const undecided = (text: string, fix: string): BranchRule => ({
  effect: 'undecided',
  text,
  fix,
});
export const waitsFor = (what: string): BranchRule => ({
  effect: 'delays',
  text: `A merge waits for ${what}.`,
});

export function approvals(count: number): BranchRule[] {
  return count > 0
    ? [waitsFor(count === 1 ? 'an approval' : `${count} approvals`)]
    : [];
}

/** Throws if the base branch does not allow the one that is wanted, or any. */
export function chooseMethod<Method extends string>(
  allowed: Method[],
  wanted: Method | undefined,
): Method {
  const method = wanted ?? allowed[0];
  if (!allowed.includes(method)) {
    throw new Error(
      allowed.length
        ? `The base branch does not allow the merge method ${method}, only ${allowed.join(' or ')}.`
        : 'The repository’s settings and the base branch’s rules have no merge method in common.',
    );
  }
  return method;
}

export function checkMethod(
  allowed: string[],
  wanted: string | undefined,
): BranchRule[] {
  try {
    chooseMethod(allowed, wanted);
    return [];
  } catch (error) {
    return [
      stopsAutoMerge(
        (error as Error).message,
        'Change the target’s pullRequests.mergeMethod, or the methods that the host allows.',
      ),
    ];
  }
}

/** Both hosts' patterns are RE2. Answers nothing for one that cannot be compiled here. */
export function matchesPattern(
  pattern: string,
  text: string,
): boolean | undefined {
  try {
    return compilePattern(pattern).matcher(text).find();
  } catch {
    return undefined;
  }
}

/** @param withinFolder - whether a single `*` stops at a slash */
export function matchesGlob(
  glob: string,
  text: string,
  withinFolder: boolean = false,
): boolean {
  const any = withinFolder ? '[^/]' : '.';
  const wildcards: Record<string, string> = {
    '**': '.*',
    '*': `${any}*`,
    '?': any,
    '{': '(?:',
    '}': ')',
  };
  const pattern = glob
    .replace(/\*\*|[^]/g, token => wildcards[token] ?? escapeRegExp(token))
    .replace(/\(\?:[^)]*\)/g, choices => choices.replaceAll(',', '|'));
  return matchesPattern(`^${pattern}$`, text) ?? false;
}
