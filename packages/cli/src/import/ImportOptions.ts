import type { WaitOptions } from '../options/withWaitGoal';

export type ImportOptions = WaitOptions & {
  owner?: string;
  namespace?: string;
  environment?: string;
  components?: string;
  secret?: string[];
  profile?: string;
  schema?: string[];
  only?: string[];
  accept?: boolean;
  propose?: boolean;
  target?: string;
  wait?: boolean;
  timeout: number;
};
