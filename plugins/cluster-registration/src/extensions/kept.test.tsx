import { alertApiRef, identityApiRef } from '@backstage/core-plugin-api';
import { catalogApiRef } from '@backstage/plugin-catalog-react';
import { scaffolderApiRef } from '@backstage/plugin-scaffolder-react';
import { EmbeddableWorkflow } from '@backstage/plugin-scaffolder-react/alpha';
import { TestApiProvider, renderInTestApp } from '@backstage/test-utils';
import { StylesProvider } from '@material-ui/core/styles';
import {
  act,
  cleanup,
  configure,
  fireEvent,
  screen,
  waitFor,
} from '@testing-library/react';
import { BrowserRouter, Route, Routes, useParams } from 'react-router-dom';
import { FakeBackend, readFromCheckout } from '../__testUtils__/FakeBackend';
import { clusterRegistrationApiRef } from '../api/ClusterRegistrationApi';
import { formEditorsApiRef } from '../api/formEditorsApiRef';
import { BUILT_IN_EDITORS } from '../kinds/builtInEditors';
import { FORM_FIELDS } from './formFields';

jest.setTimeout(120_000);
configure({
  asyncUtilTimeout: 30_000,
  getElementError: message => new Error(message),
});

const { parameters, presentation } = readFromCheckout(
  'templates/register-cluster/template.yaml',
).spec;
const scaffolder = {
  getTemplateParameterSchema: async () => ({
    presentation,
    steps: parameters.map(schema => ({ title: schema.title, schema })),
  }),
  scaffold: jest.fn(),
};
const alerts = { post: jest.fn() };

function Wizard() {
  return (
    <EmbeddableWorkflow
      {...useParams()}
      extensions={FORM_FIELDS}
      // As on the scaffolder's page, where nothing catches the failure.
      onCreate={async () => {
        const reason = new Error('Failed to fetch');
        window.dispatchEvent(
          Object.assign(new Event('unhandledrejection'), { reason }),
        );
      }}
    />
  );
}

const find = selector =>
  waitFor(() => document.querySelector(selector) ?? Promise.reject(selector));

/** As after a reload. */
async function load(userEntityRef = 'user:default/guest') {
  cleanup();
  window.history.replaceState(
    null,
    '',
    `/create/templates/default/register-cluster?formData={"owner":"payments"}`,
  );
  const identity = { getBackstageIdentity: async () => ({ userEntityRef }) };
  await renderInTestApp(
    <TestApiProvider
      apis={[
        [scaffolderApiRef, scaffolder],
        [alertApiRef, alerts],
        [identityApiRef, identity],
        [catalogApiRef, { getEntityByRef: async () => undefined }],
        [clusterRegistrationApiRef, new FakeBackend().client],
        [formEditorsApiRef, { editors: BUILT_IN_EDITORS }],
      ]}
    >
      <StylesProvider disableGeneration>
        <Routes>
          <Route path="/create/*" element={null} />
          <Route
            path="/create/templates/:namespace/:templateName"
            element={<Wizard />}
          />
        </Routes>
      </StylesProvider>
    </TestApiProvider>,
    { components: { Router: BrowserRouter } },
  );
  await find('#root_owner');
}

const click = element => act(async () => fireEvent.click(element));
const press = async text =>
  click(await screen.findByText(text, { selector: 'button *' }));
const name = () => document.querySelector('#root_name');
const option = title => find(`[aria-label="${title}"]`);

beforeEach(() => {
  sessionStorage.clear();
  window.scrollTo = () => {};
});

it('has a person’s answers back after a reload, sends them after a failure, and then forgets them', async () => {
  await load();
  expect(sessionStorage).toHaveLength(0);
  fireEvent.change(name(), { target: { value: 'kept' } });
  await press('Next');
  await click(await option('Build and deliver'));
  await click(await option('Kyverno'));

  await load('user:default/other');
  expect(name().value).toBe('');

  await load();
  expect(name().value).toBe('kept');
  await press('Next');
  expect((await option('Kyverno')).checked).toBe(true);
  expect((await option('Build and deliver')).checked).toBe(true);
  await press('Review');
  await press('Open pull request');
  await waitFor(() => expect(alerts.post).toHaveBeenCalledTimes(1));
  expect(alerts.post.mock.calls[0][0].message).toMatch('Failed to fetch');

  scaffolder.scaffold.mockResolvedValue({ taskId: '7' });
  await press('Open pull request');
  await waitFor(() => expect(window.location.pathname).toBe('/create/tasks/7'));
  expect(scaffolder.scaffold.mock.calls).toMatchObject([
    [
      {
        templateRef: 'template:default/register-cluster',
        values: {
          name: 'kept',
          spec: { platform: { security: { kyverno: true } } },
        },
      },
    ],
  ]);
  await waitFor(() => expect(sessionStorage).toHaveLength(0));
});

it('starts over when asked', async () => {
  await load();
  fireEvent.change(name(), { target: { value: 'dropped' } });
  await load();
  await press('Start over');
  await waitFor(() => expect(name()?.value).toBe(''));
  expect(sessionStorage).toHaveLength(0);
});
