import "flatpickr/dist/flatpickr.css";
import flatpickr from "flatpickr";

flatpickr("#arrival", { disable: ["2031-12-25"] });
for (const field of document.querySelectorAll<HTMLElement>("[data-options]")) {
  flatpickr(field, JSON.parse(field.dataset.options ?? ""));
}
