import { noteSecretFields, safeToKeep } from './safeToKeep';

it('leaves out what may be a secret, by its name, its text or its profile', () => {
  noteSecretFields({
    fields: { 'spec.auth.pin': { secret: 'Use a Secret.' } },
  });
  expect(
    safeToKeep({
      adminPassword: 'hunter2',
      auth: { pin: '1234', user: 'admin' },
      kubeconfigSecretRef: { name: 'edge' },
      env: [{ name: 'API_KEY', value: 'abc' }],
      notes: ['kept', '-----BEGIN RSA PRIVATE KEY-----'],
      dsn: 'postgres://admin:hunter2@db/app',
      server: 'https://vault.example.org:8200/a@b',
    }),
  ).toEqual({
    value: {
      auth: { user: 'admin' },
      kubeconfigSecretRef: { name: 'edge' },
      env: [{ name: 'API_KEY' }],
      notes: ['kept'],
      server: 'https://vault.example.org:8200/a@b',
    },
    leftOut: ['adminPassword', 'pin', 'API_KEY', 'notes', 'dsn'],
  });
});
