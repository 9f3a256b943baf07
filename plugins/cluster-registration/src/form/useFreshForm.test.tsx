import { catalogApiRef } from '@backstage/plugin-catalog-react';
import { scaffolderApiRef } from '@backstage/plugin-scaffolder-react';
import { EmbeddableWorkflow } from '@backstage/plugin-scaffolder-react/alpha';
import { TestApiProvider, renderInTestApp } from '@backstage/test-utils';
import { fireEvent, screen, waitFor } from '@testing-library/react';
import {
  BrowserRouter,
  Link,
  Route,
  Routes,
  useParams,
} from 'react-router-dom';
import { FORM_FIELDS } from '../extensions/formFields';

const scaffolder = {
  async getTemplateParameterSchema(ref) {
    const title = ref.split('/')[1];
    const field = title === 'ours' && {
      'ui:field': 'ClusterRegistrationDescription',
    };
    const properties = { note: { title, type: 'string', ...field } };
    return { title, steps: [{ title: 'Step', schema: { properties } }] };
  },
};

function Wizard() {
  return <EmbeddableWorkflow {...useParams()} extensions={FORM_FIELDS} />;
}

const pathOf = (name, values) =>
  `/create/templates/default/${name}${values ? `?formData=${encodeURIComponent(JSON.stringify(values))}` : ''}`;

async function open(from, to) {
  // Answers from the last test would come back.
  sessionStorage.clear();
  window.history.replaceState(null, '', from);
  const catalog = { getEntityByRef: async () => undefined };
  await renderInTestApp(
    <TestApiProvider
      apis={[
        [scaffolderApiRef, scaffolder],
        [catalogApiRef, catalog],
      ]}
    >
      <Link to={to}>Go</Link>
      <Routes>
        <Route path="/create" element={null} />
        <Route
          path="/create/templates/:namespace/:templateName"
          element={<Wizard />}
        />
      </Routes>
    </TestApiProvider>,
    { components: { Router: BrowserRouter } },
  );
}

it.each([
  ['ours', 'theirs', undefined],
  ['theirs', 'ours', undefined],
  ['ours', 'ours', { note: 'linked' }],
])(
  'starts anew from %s to %s with %j',
  async (from, to, values) => {
    const wait = { timeout: 20_000 };
    await open(pathOf(from), pathOf(to, values));
    const first = await screen.findByRole('textbox', { name: from }, wait);
    fireEvent.change(first, { target: { value: 'typed' } });
    fireEvent.click(screen.getByText('Go'));

    await waitFor(
      () =>
        expect(screen.getByRole('textbox', { name: to }).value).toBe(
          values?.note ?? '',
        ),
      wait,
    );
    expect(window.location.pathname).toBe(pathOf(to));
  },
  60_000,
);
