import { lowerFirst } from 'lodash';
import type { PullRequestSettings } from '../config/readPullRequestSettings';
import { withRequester } from '../git/requesterTrailer';

/** A flow's title in the forms that the target asks for. */
export function wordingOf(
  forms: PullRequestSettings,
  title: string,
  requester: string,
): { title: string; message: string } {
  const values: Record<string, string> = {
    title,
    lowerTitle: lowerFirst(title),
    requester,
  };
  const fill = (form: string): string =>
    form.replace(/{(\w+)}/g, (_all, name) => values[name]);
  return {
    title: fill(forms.title),
    message: withRequester(fill(forms.commitMessage), requester),
  };
}
