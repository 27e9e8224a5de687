import IMask from "imask";
import { $ } from "./page";

IMask($("#number"), { mask: "0000 0000 0000 0000", lazy: false });
IMask($("#expiry"), { mask: "00/00", lazy: false });
IMask($("#limit"), { mask: Number, radix: ",", thousandsSeparator: ".", mapToRadix: [], min: -1e6, max: 1e6 });
