export const busy = (on) => { document.querySelector(".busy").hidden = !on; };
