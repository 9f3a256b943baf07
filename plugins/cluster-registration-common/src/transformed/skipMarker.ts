/** Argo CD searches a file's bytes for this, so it counts inside a value too. */
export const SKIP_MARKER = '+argocd:skip-file-rendering';
