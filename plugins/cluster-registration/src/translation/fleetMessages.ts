export const fleetMessages = { title: 'Clusters' } as const;
