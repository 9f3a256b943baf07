import type {
  Finding,
  RequestResponse,
} from '@cluster-registration/backstage-plugin-cluster-registration-common';

export type Outcome = {
  result: RequestResponse['result'];
  url?: string;
  number?: number;
  /** What went wrong after the pull request was open. */
  problems: string[];
};

export function hostWarning(message: string): Finding {
  return { severity: 'warning', code: 'git-host', path: '', message };
}
