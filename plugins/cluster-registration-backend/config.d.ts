import type { HumanDuration, JsonObject } from '@backstage/types';

// No key holds a token: Git's come from `integrations`. What leads to a cluster's is marked secret.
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
       * Where a new manifest goes, with `{namespace}`, `{name}` and `{profile}`, and
       * its labels and fields: `{labels.KEY}`, `{spec.PATH}`, or `{site}` for either.
       * Every YAML file under the folder before the first placeholder is read.
       * Defaults to `clusters/{namespace}/{name}.yaml`.
       */
      path?: string;
      /** The cluster that the repository is synced to. */
      kubernetes: {
        /** Its name in Backstage's Kubernetes plugin, through which the card reads. */
        cluster: string;
        /**
         * A kubeconfig file with the backend's own identity. Defaults to the pod's service account.
         * @visibility secret
         */
        kubeconfig?: string;
        /** Defaults to the file's current context. */
        context?: string;
        /** An identity that can only dry-run. Without it, no dry run is made. */
        dryRun?: {
          /** @visibility secret */
          kubeconfig: string;
          context?: string;
        };
      };
      /** The cluster where the operator runs, if that is another. */
      operatorCluster?: {
        /** @visibility secret */
        kubeconfig: string;
        context?: string;
      };
      /** clusterbook's REST API, for checking and showing free addresses. */
      clusterbook?: Array<{
        /** The ClusterbookProviderConfig that stands for it. Defaults to `default`. */
        providerConfig?: string;
        url: string;
      }>;
      /** What to do with a request while a cluster cannot be asked. Defaults to `refuse`. */
      whenUnreachable?: 'refuse' | 'proceed';
      /** Who may make requests, and read their results. Without an entry, nobody. */
      access?: Array<{
        /** The group that will own the resources. Its members may ask. */
        group: string;
        /** The namespaces that it may use. */
        namespaces: string[];
        /** The subjects of the service tokens that may ask for this group. */
        services?: string[];
        /**
         * Secrets that it may name beside those in its namespaces and the kubeconfigs
         * named after it, as `<namespace>/<name>` with `*` for any text.
         */
        secrets?: string[];
        /** The only values of `spec.environmentConfig` that it may use. By default, any whose values it may have. */
        environments?: string[];
        /**
         * The only provider configs that it may use. By default, those that the default
         * environment or one of `environments` gives, or any if it is privileged.
         */
        providerConfigs?: string[];
        /** Whether it may set privileged labels, adopt clusters and choose a Composition. */
        privileged?: boolean;
      }>;
      /** Groups, users and `service:<subject>`s that may read every namespace. */
      readers?: string[];
      /** As `key=value`, or `key` for any value but `false`; `*` stands for any text. Defaults to `allow-all` and `tier=dev`. */
      privilegedLabels?: string[];
      /** Folders of the repository with raw ClusterbookClusters to import, besides the one of `path`. */
      importFolders?: string[];
      pullRequests?: {
        labels?: string[];
        /** User names, and `org/team` where the host has team reviewers. */
        reviewers?: string[];
        draft?: boolean;
        /** The subjects of the service tokens whose pull requests are merged by the host's own rules. */
        autoMergeFor?: string[];
        /** For `autoMergeFor`. Defaults to one that the base branch allows. */
        mergeMethod?: 'merge' | 'squash' | 'rebase';
        /** Stands before the name of each new branch, as in `portal/`. */
        branchPrefix?: string;
        /** With `{title}` or `{lowerTitle}`, and optionally `{requester}`, as in `chore: {lowerTitle}`. */
        title?: string;
        /** The same, in any number of lines. Defaults to `title`. */
        commitMessage?: string;
      };
      /** The Argo CD that installs the components. It is read by default. */
      argoCd?: {
        /** Its own, and any other that holds Applications. Defaults to `argocd`. With none, it is not read. */
        namespaces?: string[];
        /** Its web address, for links. Defaults to what comes before `/applications` in `argoCdUrl`. */
        url?: string;
        /**
         * For its cluster. Defaults to `operatorCluster`, or else to `kubernetes`.
         * @visibility secret
         */
        kubeconfig?: string;
        context?: string;
      };
      /** Where Argo CD shows a resource. `{namespace}`, `{name}` and `{profile}` are filled in. */
      argoCdUrl?: string;
      /** How long something may take before a resource counts as blocked. */
      patience?: {
        /** For an error to pass at the next attempt. Defaults to 30 seconds. */
        retry?: HumanDuration | string;
        /** For a merge to reach the cluster. Defaults to 15 minutes. */
        sync?: HumanDuration | string;
        /** For a controller that says nothing. Defaults to 5 minutes. */
        silence?: HumanDuration | string;
        /** Defaults to 30 minutes. */
        deletion?: HumanDuration | string;
      };
      /** Where the cluster may differ from the file, as after a Kustomize patch. Such as `spec.labels`. */
      ignoreDifferences?: string[];
      /** Whom to ask. Shown in the form and on the card. */
      help?: string;
      /**
       * What catalog entities get beyond their name, owner and description, and what the card's
       * Access section shows. Texts may hold `{name}`, `{namespace}`, `{profile}`, `{labels.KEY}`,
       * `{annotations["KEY"]}`, `{spec.PATH}` and `{status.PATH}`. See docs/catalog.md.
       */
      entities?: Array<{
        /** The ids of the profiles that this item is for. Defaults to all. */
        profiles?: string[];
        /** The keys to copy from the manifest. After the prefix's slash, `*` stands for any text. */
        copyAnnotations?: string[];
        /** The keys to copy. `*` stands for any text. */
        copyLabels?: string[];
        annotations?: { [key: string]: string };
        labels?: { [key: string]: string };
        /** Each may come to several, separated by commas. */
        tags?: string[];
        links?: Array<{ title: string; url: string; icon?: string }>;
        system?: string;
        /** Each with one of `address`, `command` and `link`. */
        access?: Array<{
          title: string;
          address?: string;
          /** One line for a POSIX shell. Values are quoted. */
          command?: string;
          link?: string;
        }>;
      }>;
    }>;

    /**
     * Further kinds to serve, and settings for the built-in ones: see docs/profiles.md.
     * The plugin checks each by itself, so that one's mistake stops no other.
     */
    profiles?: Array<{
      /** Part of every entity's annotation, so keep it stable. Lowercase letters, digits and hyphens. */
      id?: string;
      /** Where the XRD or CRD is: one of `file`, `xrd` and `crd`, and optionally `kind` and `version`. */
      schema?: JsonObject;
      // Without a description its schema is empty, which `config:check --strict` of Backstage 1.49 reads as "no other key".
      /** Any other key of a profile. */
      [key: string]: unknown;
    }>;

    /** How often each repository is checked for changes. Defaults to 30 seconds. */
    pollInterval?: HumanDuration | string;
  };
}
