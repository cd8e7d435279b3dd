// The start page: dropping a file, taking it away again, and refusing what is not worth sending.
const PHOTO = /\.(heic|heif|jpe?g|png|webp|avif|gif|tiff?)$/i;
const startForm = (event) => event.target.closest?.("#start");

function showRemoveButton() {
  document.getElementById("remove-file")?.toggleAttribute("hidden", !document.getElementById("file").files.length);
}

function removeFile() {
  const field = document.querySelector("#start #file");
  if (field) field.value = "";
  showRemoveButton();
}

// The name under which the form has the message, if there is one to show.
function problemOf(form) {
  const files = [...form.elements.file.files];
  if (files.some((file) => file.type.startsWith("image/") || PHOTO.test(file.name))) return "photo";
  return files.reduce((bytes, file) => bytes + file.size, 0) > form.dataset.mostBytes ? "tooLarge" : "";
}

function refuse(problem) {
  const message = Object.assign(document.createElement("p"), { className: "banner refusal", role: "alert" });
  message.textContent = document.getElementById("start").dataset[problem];
  message.dataset.problem = problem;
  document.getElementById("refusal").replaceChildren(message);
  message.scrollIntoView({ block: "nearest" });
  removeFile();
}

document.addEventListener("submit", (event) => {
  const problem = startForm(event) && problemOf(event.target);
  if (!problem) return;
  event.preventDefault();
  refuse(problem);
}, { capture: true });
document.addEventListener("input", showRemoveButton);
document.addEventListener("click", ({ target }) => { if (target.id === "remove-file") removeFile(); });
document.addEventListener("dragover", (event) => {
  if (!startForm(event)) return;
  event.preventDefault();
  startForm(event).classList.add("dropping");
});
document.addEventListener("dragleave", (event) => startForm(event)?.classList.remove("dropping"));
document.addEventListener("drop", (event) => {
  const form = startForm(event);
  form?.classList.remove("dropping");
  if (!form || !event.dataTransfer.files.length) return;
  event.preventDefault();
  form.elements.file.files = event.dataTransfer.files;
  form.requestSubmit();
});
// A refusal outlasts a change of language, though the file that it is about cannot be sent again.
addEventListener("swapped", ({ detail: before }) => {
  const [message, form] = [before.querySelector("#refusal .refusal"), document.getElementById("start")];
  if (!message || !form || document.querySelector("#refusal .refusal")) return;
  const { problem, languages } = message.dataset;
  message.textContent = problem ? form.dataset[problem] : JSON.parse(languages)[document.documentElement.lang];
  document.getElementById("refusal").append(message);
});
// After Back the browser would send the old file again, unseen.
addEventListener("pageshow", (event) => { if (event.persisted) removeFile(); });
