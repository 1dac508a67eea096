// Offers this computer's time zone, unless one has been chosen already.
const select = document.querySelector("[name=time_zone]");
const here = Intl.DateTimeFormat().resolvedOptions().timeZone;
if (select.value === "UTC" && [...select.options].some((option) => option.value === here)) {
  select.value = here;
}
