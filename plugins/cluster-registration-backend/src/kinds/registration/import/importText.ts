import {
  type Finding,
  OWNER_ANNOTATION,
  formatFinding,
} from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';
import type { PullRequestText } from '@cluster-registration/backstage-plugin-cluster-registration-node/alpha';
import { code, prose, section } from '../../../pullRequests/markdown';
import type { PlannedImport } from './planImport';

// GitHub takes 65,536 characters.
const MAX_BODY_LENGTH = 60_000;

const EXPLANATIONS = {
  protect:
    'This is the first of two pull requests. It changes nothing on a cluster: it only tells Argo CD and Flux never to prune these resources. Once it is merged and synced, run the import again.',
  adopt:
    'Each registration takes its live resource over, with its address and its Argo CD Secret. From then on, deleting the file does not deregister the cluster. Every raw resource that this removes from Git was seen to be protected from pruning. **Do not merge if that protection has been taken off since.**',
};

/** @param listedFor - the cluster under which each list of labels was first given. They are long, and mostly alike. */
function describe(
  { item, source, draft }: PlannedImport,
  listedFor: Map<string, string>,
): string {
  const textOf = (finding: Finding): string => {
    if (finding.code === 'admission-grant') {
      return `${finding.message} ${code(finding.hint ?? '')}`;
    }
    const first = listedFor.get(finding.message);
    if (finding.code === 'switches-written' && !first) {
      listedFor.set(finding.message, item.name);
    }
    return first
      ? `The Argo CD Secret gets the same labels as that of ${code(first)}.`
      : prose(formatFinding(finding));
  };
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
      ? [
          '- ✅ Rendered back, the registration has the same effect on the platform’s components',
        ]
      : []),
    ...item.findings.map(
      finding =>
        `- ${finding.severity === 'info' ? 'ℹ️' : '⚠️'} ${finding.code === 'not-kept' ? '**Accepted difference:** ' : ''}${textOf(finding)}`,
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
  const listedFor = new Map<string, string>();
  let body = `${code(requester)} imports ${subject}.\n\n${EXPLANATIONS[step]}\n`;
  for (const [index, each] of planned.entries()) {
    const text = describe(each, listedFor);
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
