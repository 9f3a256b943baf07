import { startGiteaHost } from './gitea/startGiteaHost';
import { startFakeGithub } from './github/startFakeGithub';
import { startFakeGitlab } from './gitlab/startFakeGitlab';
import type { TestHost } from './TestHost';

export type { Fault } from './FaultProxy';
export { hostFor } from './hostFor';
export type * from './TestHost';

export const testHosts: TestHost[] = [
  { name: 'Gitea', start: startGiteaHost },
  { name: 'GitHub', start: startFakeGithub },
  { name: 'GitLab', start: startFakeGitlab },
];
