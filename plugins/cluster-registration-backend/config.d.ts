import type { HumanDuration, JsonObject } from '@backstage/types';

export interface Config {
  clusterRegistration?: {
    /** Where requests go. The first is the default. */
    targets?: Array<{
      /** Part of every entity's annotation, so keep it stable. Lowercase letters, digits and hyphens. */
      id: string;
      /** The name that people see. Defaults to the id. */
      title?: string;
      /** The repository's web address. Its host needs an entry under `integrations`. */
      repository: string;
      /** The branch that pull requests go to. Defaults to `main`. */
      branch?: string;
      /**
       * Where a new manifest goes, with `{namespace}`, `{name}` and `{profile}`.
       * Every YAML file under the folder before the first placeholder is read.
       * Defaults to `clusters/{namespace}/{name}.yaml`.
       */
      path?: string;
      /** The cluster that the repository is synced to. */
      kubernetes: {
        /** Its name in Backstage's Kubernetes plugin, through which the card reads. */
        cluster: string;
        /** A kubeconfig file with the backend's own identity. Defaults to the pod's service account. */
        kubeconfig?: string;
        /** Defaults to the file's current context. */
        context?: string;
      };
      /** Who may make requests. Without an entry, nobody. */
      access?: Array<{
        /** The group that will own the resources. Its members may ask. */
        group: string;
        /** The namespaces that it may use. */
        namespaces: string[];
        /** The subjects of the service tokens that may ask for this group. */
        services?: string[];
      }>;
      /** Whom to ask. Shown in the form and on the card. */
      help?: string;
    }>;

    /** Settings for the kinds that the portal serves. */
    profiles?: Array<{
      /** `cluster-registration` is built in. */
      id: string;
      /** Starting points that the form offers and a request can name. */
      presets?: Array<{
        id: string;
        title: string;
        description?: string;
        spec: JsonObject;
      }>;
    }>;

    /** How often each repository is checked for changes. Defaults to 30 seconds. */
    pollInterval?: HumanDuration | string;
  };
}
