// What one page takes over from another when there is no real navigation.
export const contentOf = (page) => ({ body: page.body, title: page.title, lang: page.documentElement.lang });

export function show({ body, title, lang }) {
  document.body.replaceWith(body);
  document.title = title;
  document.documentElement.lang = lang;
}
