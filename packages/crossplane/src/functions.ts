/**
 * The composition functions that the packages use. `name` is what Crossplane
 * calls a Function that it installs as a dependency.
 */
export const FUNCTIONS = {
  environmentConfigs: {
    name: 'crossplane-contrib-function-environment-configs',
  },
  kcl: { name: 'crossplane-contrib-function-kcl' },
  autoReady: { name: 'crossplane-contrib-function-auto-ready' },
} as const;
