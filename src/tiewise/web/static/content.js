// What one page takes over from another when there is no real navigation.
export const contentOf = (page) => ({ body: page.body, title: page.title, lang: page.documentElement.lang });

export function show({ body, title, lang }) {
  document.body.replaceWith(body);
  document.title = title;
  document.documentElement.lang = lang;
}

function wasEdited(field) {
  if ("refused" in field.dataset) return true;
  if (field.type === "select-one") {
    return field.selectedIndex !== Math.max(0, [...field.options].findIndex((option) => option.defaultSelected));
  }
  return field.type === "checkbox" ? field.checked !== field.defaultChecked : field.value !== field.defaultValue;
}

function restore(typed) {
  const field = document.getElementById(typed.id);
  if (!field) return;
  if (typed.type === "file") field.files = typed.files;
  else if (typed.type === "checkbox") field.checked = typed.checked;
  else field.value = typed.value;
  field.dispatchEvent(new Event("input", { bubbles: true }));
}

// The fields that the visitor has changed.
export function typedOn(body) {
  const fields = [...body.querySelectorAll("main :is(input, select, textarea)[id]")];
  return fields.filter((field) => field.id !== "link" && wasEdited(field));
}

// Gives the shown page's fields what was typed into those of another.
export const restoreTyped = (fields) => fields.forEach(restore);
