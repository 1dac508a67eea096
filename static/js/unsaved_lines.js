// Lines that the server has not taken are only on this device, so only a script can warn of them.
const warning = document.getElementById("unsaved-lines");
const prefix = `clubscore:${warning.querySelector("a").pathname}:`;
warning.hidden = !Object.keys(localStorage).some((name) => name.startsWith(prefix));
