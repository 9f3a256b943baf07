export interface Config {
  /** Set only in the sandbox, whose banner shows it. */
  sandbox?: {
    /**
     * The throwaway account with which to merge.
     * @deepVisibility frontend
     */
    gitea: { url: string; login: string; password: string };
  };
}
