import type { Config } from '@backstage/config';
import type { MergeMethod } from '@cluster-registration/backstage-plugin-cluster-registration-node/alpha';

export type PullRequestSettings = {
  labels: string[];
  reviewers: string[];
  draft: boolean;
  autoMergeFor: string[];
  /** For auto-merge. Otherwise the host's rules choose. */
  mergeMethod?: MergeMethod;
  /** Stands before the name of each new branch. */
  branchPrefix: string;
  /** With placeholders, as is `commitMessage`. */
  title: string;
  commitMessage: string;
};

const PLACEHOLDERS = ['{title}', '{lowerTitle}', '{requester}'];
const MAX_FORM_LENGTH = 1000;

function prefixProblem(prefix: string): string | undefined {
  const isRefName =
    /^\w[\w./-]{0,59}$/.test(prefix) && !/\.\.|\/[./]|\.lock\//.test(prefix);
  if (prefix && !(isRefName && /[/_-]$/.test(prefix))) {
    return 'It must be up to 60 characters that can start the name of a branch, and end in /, - or _, as in portal/.';
  }
  // An older branch of these flows could not be told from a prefixed one.
  return /^(?:decommission|import)\//.test(prefix)
    ? 'The portal’s own branches start like that. Choose another.'
    : undefined;
}

function formProblem(form: string): string | undefined {
  const unknown = form
    .match(/{\w*}/g)
    ?.find(each => !PLACEHOLDERS.includes(each));
  if (unknown) {
    return `${unknown} is none of ${PLACEHOLDERS.join(', ')}.`;
  }
  if (!/^.*{(?:title|lowerTitle)}/.test(form)) {
    return 'Its first line needs {title} or {lowerTitle}.';
  }
  if (form.length > MAX_FORM_LENGTH) {
    return `It is longer than ${MAX_FORM_LENGTH} characters.`;
  }
  return /^Requested-by:/m.test(form)
    ? 'Leave out Requested-by, which the portal adds.'
    : undefined;
}

export function readPullRequestSettings(
  target: Config,
  id: string,
): PullRequestSettings {
  const config = target.getOptionalConfig('pullRequests');
  const strings = (key: string): string[] =>
    config?.getOptionalStringArray(key) ?? [];
  function text(
    key: string,
    problemOf: (value: string) => string | undefined,
  ): string | undefined {
    // Backstage refuses an empty string, which is how an overlay unsets a prefix.
    const value =
      config?.getOptional(key) === ''
        ? undefined
        : config?.getOptionalString(key)?.trim();
    const problem = value === undefined ? undefined : problemOf(value);
    if (problem) {
      throw new Error(
        `pullRequests.${key} of target '${id}' in clusterRegistration.targets is '${value}'. ${problem}`,
      );
    }
    return value;
  }

  const title =
    text('title', form =>
      form.includes('\n') ? 'It must be one line.' : formProblem(form),
    ) ?? '{title}';
  return {
    labels: strings('labels'),
    reviewers: strings('reviewers'),
    draft: config?.getOptionalBoolean('draft') ?? false,
    autoMergeFor: strings('autoMergeFor'),
    mergeMethod: text('mergeMethod', method =>
      ['merge', 'squash', 'rebase'].includes(method)
        ? undefined
        : 'It must be merge, squash or rebase.',
    ) as MergeMethod | undefined,
    branchPrefix: text('branchPrefix', prefixProblem) ?? '',
    title,
    commitMessage: text('commitMessage', formProblem) ?? title,
  };
}
