import { send } from "./api";
import { field, form } from "./components";
import { h } from "./dom";
import { entitle } from "./router";
import { logo } from "./shell";

/** The token is traded for a cookie that no script can read, and is kept nowhere else. */
export function tokenScreen(unlocked: () => void): HTMLElement {
  entitle("Sign in");
  const token = h("input", { type: "password", required: true, autocomplete: "current-password" });
  const signIn = async (): Promise<void> => {
    token.select();
    await send("POST", "/api/session", { token: token.value.trim() });
    unlocked();
  };
  return h(
    "main.standalone",
    {},
    logo(),
    h("h1", {}, "Sign in to errand"),
    h("p", {}, "Enter the ", h("code", {}, "ERRAND_TOKEN"), " that this server was started with."),
    form({}, signIn, field("Token", token), h("button.button.primary", {}, "Sign in")),
  );
}
