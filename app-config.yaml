# The sandbox's portal. `npm start` sets the variables.
app:
  title: Cluster portal
  baseUrl: ${PORTAL_URL}
  # Spares each start a copy of the frontend into the database.
  disableStaticFallbackCache: true
  extensions:
    - page:catalog:
        config:
          path: /catalog
    - sub-page:scaffolder/templates:
        config:
          groups:
            - title: Start here
              filter: { metadata.name: register-cluster }
    - sub-page:scaffolder/editor: false
    - sub-page:scaffolder/templating-extensions: false
    - entity-card:catalog/links: false
    - entity-card:catalog/labels: false
    - page:kubernetes: false
    - app/routes:
        config:
          redirects:
            - from: /
              to: /clusters

sandbox:
  gitea:
    url: ${GITEA_URL}/${GITEA_REPO}
    login: ${GITEA_LOGIN}
    password: ${GITEA_PASSWORD}

organization:
  name: Sandbox

backend:
  baseUrl: ${PORTAL_URL}
  listen:
    host: 127.0.0.1
    port: ${PORTAL_PORT}
  csp:
    upgrade-insecure-requests: false
  database:
    client: better-sqlite3
    connection: ':memory:'
  actions:
    pluginSources: [cluster-registration]
  auth:
    externalAccess:
      - type: static
        options:
          token: ${CI_TOKEN}
          subject: ci
      # The least that a pipeline needs to open pull requests.
      - type: static
        options:
          token: request-only-${CI_TOKEN}
          subject: ci
        accessRestrictions:
          - plugin: scaffolder
          - plugin: catalog

auth:
  providers:
    guest:
      dangerouslyAllowOutsideDevelopment: true
      userEntityRef: user:default/guest
      ownershipEntityRefs:
        - user:default/guest
        - group:default/payments
        - group:default/platform

events:
  http:
    topics: [gitea]

scaffolder:
  auditor:
    # The scaffolder logs a task's values before any action can refuse a secret among them.
    taskParameterMaxLength: 0

permission:
  enabled: true

integrations:
  gitea:
    - host: ${GITEA_HOST}
      baseUrl: ${GITEA_URL}
      password: ${GITEA_TOKEN}

catalog:
  rules:
    - allow: [Location, Template, Group, User, Resource]
  locations:
    - type: file
      target: ../../templates/register-cluster/template.yaml
    - type: file
      target: ../../templates/create-cluster/template.yaml
    - type: file
      target: ../../templates/create-rancher-cluster/template.yaml
    - type: file
      target: ../../templates/change-cluster/template.yaml
    - type: file
      target: ../../templates/import-clusters/template.yaml
    - type: file
      target: ../../templates/decommission-cluster/template.yaml
    - type: file
      target: ../../examples/catalog/teams.yaml

kubernetes:
  serviceLocatorMethod:
    type: multiTenant
  clusterLocatorMethods:
    - type: config
      clusters:
        - name: management
          url: ${KUBERNETES_URL}
          caFile: ${KUBERNETES_CA_FILE}
          authProvider: serviceAccount
          serviceAccountToken: ${KUBERNETES_PROXY_TOKEN}
          skipMetricsLookup: true

clusterRegistration:
  pollInterval: { seconds: 2 }
  targets:
    - id: fleet
      title: Sandbox fleet
      repository: ${GITEA_URL}/${GITEA_REPO}
      path: clusters/{namespace}/{name}.yaml
      importFolders: [legacy, flux]
      kubernetes:
        cluster: management
        kubeconfig: ${BACKEND_KUBECONFIG}
        dryRun:
          kubeconfig: ${DRY_RUN_KUBECONFIG}
      clusterbook:
        - url: ${CLUSTERBOOK_URL}
      access:
        - group: group:default/payments
          namespaces: [team-payments]
          services: [ci]
          secrets: [argocd/payments-*, argocd/cluster-existing]
        - group: group:default/platform
          namespaces: [team-platform]
          services: [ci]
          secrets: [argocd/platform-*]
          privileged: true
      readers: [group:default/platform]
      # The sandbox's Argo CD has no UI, so this link leads nowhere.
      argoCdUrl: https://argocd.example.org/applications/argocd/fleet?resource=name:{name},namespace:{namespace}
      # Far shorter than the defaults, so that a fault shows while you watch.
      patience: { retry: 6s, sync: 35s, silence: 35s, deletion: 35s }
      help: In the sandbox you are the reviewer, and a new cluster’s kubeconfig is supplied for you.
      # Examples: nothing answers at these addresses.
      entities:
        - profiles: [cluster-registration, cluster]
          copyAnnotations: [grafana/*]
          annotations:
            grafana/alert-label-selector: cluster={name}
          tags: ['{labels.env}']
          access:
            - title: API server
              address: https://{status.ip}:6443
            - title: Sign in
              command: tsh kube login {name}
            - title: Grafana
              link: https://grafana.example.org/d/cluster?var-cluster={name}
  profiles:
    - id: cluster-registration
      presets:
        - id: web
          title: Web services
          description: A gateway with certificates, local volumes and policy checks.
          spec:
            platform:
              network:
                ciliumLb: true
                ciliumGateway: true
                certManagerInstall: true
                certManagerSelfsigned: true
                certManagerClusterCa: true
              storage: { openebs: true }
              security: { kyverno: true }
        - id: ci
          title: Build and deliver
          description: Tekton pipelines and progressive rollouts, with local volumes.
          spec:
            labels: { env: dev }
            platform:
              cicd: { tekton: true, argoRollouts: true }
              storage: { openebs: true }
        - id: kind
          title: Local kind cluster
          description: Cilium and self-signed certificates. No address, unless you pick a subnet.
          spec:
            clusterType: kind
            platform:
              kind:
                ciliumInstall: true
                certManagerInstall: true
                certManagerSelfsigned: true
    - $include: examples/profiles/database.yaml
    - $include: examples/profiles/gitops-bridge.yaml
