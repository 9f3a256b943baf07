import {
  OWNER_ANNOTATION,
  formatFinding,
} from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';
import type { PullRequestText } from '../git/GitHost';
import { code, prose, section } from '../requests/markdown';
import type { PlannedImport } from './planImport';

// GitHub takes 65,536 characters.
const MAX_BODY_LENGTH = 60_000;

const EXPLANATIONS = {
  protect:
    'This is the first of two pull requests. It changes nothing on a cluster: it only tells Argo CD and Flux never to prune these resources. Once it is merged and synced, run the import again.',
  adopt:
    'Each registration takes its live resource over, with its address and its Argo CD Secret. Every raw resource that this removes from Git was seen to be protected from pruning. **Do not merge if that protection has been taken off since.**',
};

function describe({ item, source, draft }: PlannedImport): string {
  const owner = draft?.manifest.metadata.annotations?.[OWNER_ANNOTATION];
  const from = source ? `From ${code(source.path)}` : 'From the cluster';
  const to =
    draft && owner
      ? ` to ${code(draft.file.path)}, owned by ${code(owner)}`
      : '';
  const kept = item.findings.every(finding => finding.code !== 'not-kept');
  return section(code(item.name), [
    `${from}${to}.\n`,
    ...(draft && kept
      ? ['- ✅ Rendered back, the registration has the same effect']
      : []),
    ...item.findings.map(
      finding =>
        `- ${finding.severity === 'info' ? 'ℹ️' : '⚠️'} ${finding.code === 'not-kept' ? '**Accepted difference:** ' : ''}${prose(formatFinding(finding))}`,
    ),
  ]).join('\n\n');
}

/** The title holds only a name, which is checked, since titles end up in commits. */
export function importText(
  step: 'protect' | 'adopt',
  planned: PlannedImport[],
  requester: string,
): PullRequestText {
  const subject =
    planned.length === 1
      ? `cluster ${planned[0].item.name}`
      : `${planned.length} clusters`;
  let body = `${code(requester)} imports ${subject}.\n\n${EXPLANATIONS[step]}\n`;
  for (const [index, each] of planned.entries()) {
    const text = describe(each);
    if (body.length + text.length > MAX_BODY_LENGTH) {
      body += `\n⚠️ The notes on ${planned.length - index} more do not fit here, accepted differences included. Import fewer at a time to review them.\n`;
      break;
    }
    body += `\n${text}\n`;
  }
  return {
    title:
      step === 'protect'
        ? `Protect ${subject} from pruning`
        : `Import ${subject}`,
    body,
  };
}
