/** The variables that app-config.yaml reads. */
export type PortalEnvironment = {
  PORTAL_URL: string;
  PORTAL_PORT: string;
  CI_TOKEN: string;
  GITEA_URL: string;
  /** `host:port` */
  GITEA_HOST: string;
  /** The bot that opens the portal's pull requests. */
  GITEA_USERNAME: string;
  GITEA_TOKEN: string;
  /** `owner/name` */
  GITEA_REPO: string;
  /** The person who reviews and merges. */
  GITEA_LOGIN: string;
  GITEA_PASSWORD: string;
  KUBERNETES_URL: string;
  KUBERNETES_CA_FILE: string;
  KUBERNETES_PROXY_TOKEN: string;
  BACKEND_KUBECONFIG: string;
  DRY_RUN_KUBECONFIG: string;
  CLUSTERBOOK_URL: string;
};
